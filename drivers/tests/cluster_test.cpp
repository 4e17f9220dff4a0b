// What rank 0 makes of the ranks' reports. scripts/tests/mpi has the runs under MPI.
#include <sys/stat.h>

#include "drivers/mpi/cluster_results.hpp"
#include "drivers/mpi/growing_file.hpp"
#include "drivers/mpi/rank_report.hpp"
#include "drivers/mpi/schedule.hpp"
#include "drivers/support/error.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

struct Rank {
  std::vector<double> rates;  // of each repetition
  std::string processor = "old";
  int ranks_on_node = 1;
  bool is_disturbed = false;
  int cores = 2;
  bool is_crowded = false;
};

// Of one benchmark. A rank without rates gave a wrong answer.
Json summarize(const std::vector<Rank>& ranks) {
  const Json benchmark{{"name", "lu"}, {"family_index", 0}};
  std::vector<std::string> introductions;
  std::vector<std::string> reports;
  for (const Rank& rank : ranks) {
    Json context = Json::parse(R"({"hotloop": {"variants": [], "skipped": [], "peers": [],
        "machine": {"warnings": [], "variants": ["avx2"], "settings": {},
        "processor": {"family": "", "model": ""}}}})");
    context["hotloop"]["machine"]["topology"] = {
        {"cores", rank.cores}, {"hardware_threads", rank.cores}, {"memory", 1e9}};
    context["hotloop"]["machine"]["processor"]["name"] = rank.processor;
    const std::string host = "n" + std::to_string(reports.size());
    introductions.push_back(
        introduction(host, {{0}, rank.ranks_on_node, 0, rank.is_crowded}, context, nullptr));
    Json rows;
    for (const double rate : rank.rates) {
      rows.push_back({{"run_type", "iteration"},
                      {"real_time", 180 / rate},
                      {"disturbed", rank.is_disturbed},
                      {"time_unit", "s"},
                      {"flops", 180e9},
                      {"bytes", 360e9}});
    }
    if (rows.empty()) {
      rows.push_back({{"run_type", "iteration"},
                      {"error_occurred", true},
                      {"error_message", "no"},
                      {"failure", "wrong_answer"}});
    }
    reports.push_back(
        encode_report(static_cast<int>(reports.size()), host, benchmark, {{"rows", rows}}, false));
  }
  ClusterResults results(introductions, "MPI", RankRules());
  results.add(benchmark, reports);
  return results.summary.to_json();
}

std::vector<int> slow_ranks(const std::vector<Rank>& ranks) {
  const Json summary = summarize(ranks);
  std::vector<int> slow;
  for (const Json& finding : summary["slow_ranks"]) slow.push_back(finding["rank"]);
  return slow;
}

TEST(ClusterSummary, GivesTheStatisticsOfTheRanksThatWereRight) {
  const Json summary = summarize({{{10}}, {{5}}, {{}}, {{10}}, {{9}}});
  const Json& benchmark = summary["benchmarks"][0];
  EXPECT_EQ(summary["passed"], false);
  EXPECT_EQ(benchmark["ranks"], 4);
  EXPECT_EQ(benchmark["gflop_per_second"],
            Json({{"total", 34}, {"minimum", 5}, {"median", 9.5}, {"maximum", 10}}));
  EXPECT_EQ(benchmark["gbyte_per_second"]["total"], 68);
  EXPECT_EQ(benchmark["slow_ranks"].dump(), R"([{"rank":1,"host":"n1","relative_rate":0.5}])");
  EXPECT_EQ(benchmark["wrong_ranks"].dump(),
            R"([{"rank":2,"host":"n2","failure":"wrong_answer","message":"no"}])");
}

TEST(ClusterSummary, ADisturbedRankIsNeitherSlowNorAYardstick) {
  const Rank busy{.rates = {10}, .is_disturbed = true};
  EXPECT_EQ(slow_ranks({{{100}}, busy, busy, busy, {{60}}}), std::vector{4});
  EXPECT_EQ(summarize({busy, busy})["disturbed_ranks"].size(), 2);
}

TEST(ClusterSummary, ARankIsSlowOnlyIfAllItsLaterRepetitionsAre) {
  EXPECT_EQ(slow_ranks({{{100}}, {{84, 84.9}}}), std::vector{1});
  EXPECT_EQ(slow_ranks({{{100}}, {{50, 85.1}}}), std::vector<int>{});
  EXPECT_EQ(slow_ranks({{{100}}, {{100, 100, 60, 60, 60}}}), std::vector{1});
}

TEST(ClusterSummary, ASlowMajorityFailsAgainstTheFastMinority) {
  EXPECT_EQ(slow_ranks({{{60}}, {{100}}, {{60}}, {{61}}}), (std::vector{0, 2, 3}));
}

TEST(ClusterSummary, PassesOnlyIfEveryRankHasShownItsSpeed) {
  const Rank sound{{100}};
  const Rank halved{.rates = {100}, .cores = 1};
  EXPECT_EQ(summarize({sound})["passed"], true);
  EXPECT_EQ(summarize({sound, sound})["passed"], true);
  for (const Rank& odd :
       {Rank{{60}}, Rank{{100}, "new"}, Rank{.rates = {100}, .is_disturbed = true}}) {
    EXPECT_EQ(summarize({sound, sound, odd})["passed"], false);
  }
  const Json summary = summarize({halved, sound, halved});
  EXPECT_EQ(summary["passed"], false);
  EXPECT_EQ(summary["unlike_ranks"][1].dump(),
            R"({"rank":2,"host":"n2","message":"1 core, expected 2"})");
}

TEST(ClusterSummary, RanksThatShareAHardwareThreadGiveNoTotal) {
  const Json summary = summarize({{{100}}, {.rates = {100}, .is_crowded = true}});
  EXPECT_EQ(summary["benchmarks"][0]["gflop_per_second"]["total"], nullptr);
  EXPECT_EQ(summary["benchmarks"][0]["gbyte_per_second"]["total"], nullptr);
}

TEST(ClusterSummary, ComparesLikeWithLike) {
  EXPECT_EQ(slow_ranks({{{50}}, {{100}, "new"}, {{70}, "new"}, {{100}, "new"}, {{49}}}),
            std::vector{2});
  // Ranks that have a node to themselves meet no contention.
  EXPECT_EQ(slow_ranks({{{100}}, {{100}}, {{100}}, {{60}, "old", 2}, {{60}, "old", 2}}),
            std::vector<int>{});
}

TEST(ClusterSummary, NamesARankThatHasNoLike) {
  EXPECT_EQ(summarize({{{100}}, {{100}}, {{5}, "new"}})["uncompared_ranks"].dump(),
            R"([{"rank":2,"host":"n2"}])");
}

TEST(ClusterSchedule, KeepsTheVariantsOfOneInputTogether) {
  const auto plan = [](const std::vector<std::string>& names) {
    Json benchmarks;
    for (const std::string& name : names) {
      benchmarks.push_back({{"name", name}, {"kernel", "lu"}, {"case", name.substr(1)}});
    }
    return benchmarks;
  };
  Schedule schedule;
  schedule.merge(plan({"a1", "a3"}));
  EXPECT_FALSE(schedule.covers(plan({"a1", "b1"})));
  schedule.merge(plan({"b1", "b2", "b3"}));
  EXPECT_TRUE(schedule.covers(plan({"a1", "b1"})));
  std::string order;
  for (const Json& benchmark : schedule.benchmarks()) order += benchmark["name"].get<std::string>();
  EXPECT_EQ(order, "a1b1b2a3b3");
}

using ClusterFile = Program;

TEST_F(ClusterFile, IsWholeAfterEveryStepAndIsNotWrittenAnew) {
  const std::string name = write("real.json", "old");
  const std::string link = folder / "link.json";
  std::filesystem::create_symlink("real.json", link);
  std::vector<ino_t> copies;
  {
    GrowingFile file(link, OutputFile(link));
    std::string body;
    for (int step = 0; step < 8; ++step) {
      const std::string more(step == 5 ? 0 : 600'000, static_cast<char>('a' + step));
      const std::string ending(step % 3 * 700'000, '$');
      file.extend(more, ending);
      ASSERT_TRUE(read_file(name) == (body += more) + ending) << step;
      // A second name keeps the number of a discarded copy from being used again.
      std::filesystem::create_hard_link(name, folder / ("../" + std::to_string(step)));
      struct stat status {};
      stat(name.c_str(), &status);
      copies.push_back(status.st_ino);
    }
    write("real.json", "somebody else's");
    EXPECT_THROW(file.extend("more", ""), Refusal);
  }
  EXPECT_NE(copies[7], copies[6]);
  EXPECT_EQ(copies[7], copies[3]);
  EXPECT_EQ(shell("ls -A").out, "link.json\nreal.json\n");
}

}  // namespace
}  // namespace hotloop
