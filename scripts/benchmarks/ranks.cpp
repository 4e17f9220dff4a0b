// Plays rank 0 of a made-up job, whose ranks all report the rows of one real run, a little changed.
// `ranks`, beside this file, runs it.
#include <fmt/format.h>

#include <fstream>
#include <random>

#include "drivers/bench/results.hpp"
#include "drivers/mpi/cluster_output.hpp"
#include "drivers/mpi/rank_report.hpp"
#include "drivers/support/stopwatch.hpp"

namespace hotloop {
namespace {

constexpr int kRanksPerNode = 4;

std::string host_of(int rank) { return fmt::format("node{:04}", rank / kRanksPerNode); }
bool is_newer(int rank) { return rank / kRanksPerNode % 3 == 2; }
bool is_slow(int rank) { return rank % 1000 == 7; }
bool is_wrong(int rank) { return rank % 5000 == 11; }

std::vector<std::string> introductions(Json context, int ranks) {
  std::vector<std::string> all;
  for (int rank = 0; rank < ranks; ++rank) {
    context["hotloop"]["machine"]["processor"]["name"] =
        is_newer(rank) ? "Generated, newer" : "Generated, older";
    all.push_back(
        introduction(host_of(rank), {{rank % kRanksPerNode}, kRanksPerNode}, context, nullptr));
  }
  return all;
}

Json rows_of_rank(Json rows, int rank, std::mt19937& random) {
  const double typical = typical_row(rows)["real_time"];
  const double speed = std::uniform_real_distribution(0.96, 1.04)(random) *
                       (is_newer(rank) ? 1.5 : 1) * (is_slow(rank) ? 0.6 : 1);
  std::erase_if(rows.get_ref<Json::array_t&>(), [&](const Json& row) {
    return !row.contains("gflop_per_second") || (is_wrong(rank) && row["run_type"] == "aggregate");
  });
  for (Json& row : rows) {
    const double noise =
        row["run_type"] == "aggregate" ? 1 : 1 + 0.01 * (row.value("repetition_index", 0) - 2);
    const double nanoseconds = typical / speed * noise;
    row["real_time"] = nanoseconds;
    row["gflop_per_second"] = row["flops"].get<double>() / nanoseconds;
    row["gbyte_per_second"] = row["bytes"].get<double>() / nanoseconds;
    if (!is_wrong(rank)) continue;
    row.update({{"error_occurred", true},
                {"failure", "wrong_answer"},
                {"error_message", "a generated wrong answer"},
                {"real_time", 0}});
    for (const char* key : {"gflop_per_second", "gbyte_per_second"}) row.erase(key);
  }
  return rows;
}

Json benchmark_of(const Json& row) {
  Json benchmark;
  for (const char* key : {"name", "threads", "kernel", "variant", "precision", "n", "cells", "case",
                          "family_index"}) {
    if (row.contains(key)) benchmark[key] = row[key];
  }
  return benchmark;
}

// Only what rank 0 would do is timed.
Json play(const Json& run, int ranks, const std::string& out) {
  std::map<int, Json> families;
  for (const Json& row : run["benchmarks"]) families[row["family_index"]].push_back(row);

  std::optional<ClusterResults> results;
  ClusterOutput file({out, OutputFile(out), "json"});
  std::vector<std::string> messages = introductions(run["context"], ranks);
  double seconds = seconds_taken([&] { results.emplace(messages, "none", RankRules()); });
  std::mt19937 random(1);
  for (const auto& family : families) {
    const Json benchmark = benchmark_of(family.second[0]);
    for (int rank = 0; rank < ranks; ++rank) {
      messages[rank] = encode_report(rank, host_of(rank), benchmark,
                                     {{"rows", rows_of_rank(family.second, rank, random)}}, false);
    }
    seconds += seconds_taken([&] { file.add(results->add(benchmark, messages), *results); });
  }
  std::string table;
  seconds += seconds_taken([&] {
    results->complete = true;
    file.finish(*results);
    table = format_cluster_report(*results);
  });
  return {{"seconds", seconds}, {"table", table}, {"summary", results->summary.to_json()}};
}

}  // namespace
}  // namespace hotloop

int main(int argc, char** argv) {
  using namespace hotloop;
  if (argc != 4) {
    std::fputs("usage: hotloop_ranks RUN.json RANKS OUT.json\n", stderr);
    return 2;
  }
  std::puts(
      to_text(play(Json::parse(std::ifstream(argv[1])), std::stoi(argv[2]), argv[3])).c_str());
}
