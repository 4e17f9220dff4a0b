#include <set>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

using Bench = Program;

const std::string kBrief = " --no-ceilings --benchmark_min_time=1x --benchmark_repetitions=2 ";
const std::string kFaulty = "LD_PRELOAD=" + shell_quoted(HOTLOOP_FAULTY_KERNELS) + " \"$H\" ";

std::vector<Json> repetitions(const Json& results) {
  std::vector<Json> rows;
  for (const Json& row : results["benchmarks"]) {
    if (row["run_type"] == "iteration") rows.push_back(row);
  }
  return rows;
}

TEST_F(Bench, TimesAndChecksEveryKernelAndVariant) {
  const Ran ran = hotloop("bench --size 9 --cells 5 --threads 1 --out run.json" + kBrief);
  ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
  const Json results = Json::parse(read_file(folder / "run.json"));
  std::set<std::string> names;
  for (const Json& row : repetitions(results)) {
    names.insert(row["name"].get<std::string>());
    EXPECT_LT(row["error_ratio"], row["error_limit"]);
    EXPECT_GE(row["spread"], 0);
    EXPECT_DOUBLE_EQ(row["gflop_per_second"],
                     row["flops"].get<double>() / row["real_time"].get<double>());
    EXPECT_DOUBLE_EQ(row["gbyte_per_second"],
                     row["bytes"].get<double>() / row["real_time"].get<double>());
  }
  EXPECT_EQ(names.size(), 2 * (11 * runnable_variant_names().size() + 7));
  EXPECT_EQ(repetitions(results).size(), 2 * names.size());
  EXPECT_TRUE(names.contains("cholesky/scalar/f64/n:9/threads:1/iterations:1/manual_time"));

  const Json& run = results["context"]["hotloop"];
  EXPECT_EQ(run["complete"], true);
  EXPECT_EQ(run["machine"]["variants"], Json(runnable_variant_names()));
  for (const auto& variant : run["machine"]["unavailable_variants"].items()) {
    // One of another architecture is not worth a word.
    EXPECT_EQ(ran.out.find("Skipped " + variant.key() + ": the processor") != std::string::npos,
              hotloop_build_info(variant.key().c_str()) != nullptr);
  }
}

TEST_F(Bench, NamesEachOtherChoice) {
  const Ran ran = hotloop(
      "bench --kernel advance_position,back_substitution --variant scalar --precision f32 --size 5 "
      "--cells 4 --threads 2 --triangle lower --nrhs 6 --species 3 --placement spread "
      "--benchmark_list_tests");
  EXPECT_EQ(ran.out,
            "advance_position/scalar/f32/cells:4/threads:2/species:3/placement:spread/manual_time\n"
            "back_substitution/scalar/f32/n:5/threads:2/triangle:lower/nrhs:6/placement:spread/"
            "manual_time\n");
  EXPECT_EQ(
      hotloop("bench --size 21 --cells 5 --triangle lower,upper --nrhs 6 --species 3 --threads 2" +
              kBrief)
          .status,
      0);
}

TEST_F(Bench, TimesTallAndWideLuAndTheSolvesOfABatch) {
  const Ran ran = hotloop(
      "bench --kernel lu,lu_batch,cholesky_batch --size 9 --rows 4,700 --batch-nrhs 3 --batch-kib "
      "8 "
      "--triangle upper --variant best,eigen --threads 1 --precision f32 --verbose" +
      kBrief);
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_NE(ran.out.find("(8 of 8)"), std::string::npos) << ran.out;
  EXPECT_NE(hotloop("bench --rows 9 --matrix a.mtx").err.find("--rows cannot be given with"),
            std::string::npos);
}

TEST_F(Bench, AWrongAnswerIsAnErrorWithNoRate) {
  const Ran ran =
      shell(kFaulty +
            "bench --kernel cholesky --size 20 --variant scalar,eigen --threads 1 --json" + kBrief);
  EXPECT_EQ(ran.status, 1);
  const Json rows = ran.json()["benchmarks"];
  ASSERT_EQ(rows.size(), 3 * (2 + 4) + 2);
  for (const Json& row : rows) {
    const bool wrong = row["variant"] == "scalar" && row["precision"] == "f64";
    EXPECT_EQ(row.value("error_occurred", false), wrong) << row;
    EXPECT_FALSE(wrong && row.contains("gflop_per_second"));
  }
  const Ran nan = shell(kFaulty + "bench --kernel gaussian --size 20 --variant best" + kBrief);
  EXPECT_EQ(nan.status, 1);
  EXPECT_NE(nan.out.find(": HPL's residual ratio is"), std::string::npos) << nan.out;
}

TEST_F(Bench, EveryOtherCommandNoticesAWrongKernelToo) {
  write("a.txt", "2  4 1 1 3  1 2");
  for (const char* command :
       {"validate --quick --kernel cholesky --variant best", "cholesky --dataset MINI",
        "gaussian -s 8", "comd -x 4 -y 4 -z 4 -N 1 -n 1", "solve a.txt"}) {
    EXPECT_EQ(shell(kFaulty + command).status, 1) << command;
  }
}

TEST_F(Bench, AKilledRunKeepsItsFinishedRows) {
  const Ran ran = shell(
      "\"$H\" bench --kernel lu --variant reference --size 8,3000 --precision f64 --threads 1 "
      "--no-ceilings --out run.json &\n"
      "while [ ! -e run.json ] && kill -0 $!; do sleep 0.05; done; kill -KILL $!; wait; ls -A");
  EXPECT_EQ(ran.out, "run.json\n");
  const Json results = Json::parse(read_file(folder / "run.json"));
  EXPECT_EQ(results["context"]["hotloop"]["complete"], false);
  EXPECT_EQ(repetitions(results).size(), 5);
}

TEST_F(Bench, ReportsTheThreadsReallyUsed) {
  const std::vector<Json> rows = repetitions(
      hotloop("bench --kernel lu --variant best --precision f32 --size 8,700 --threads 2 --json" +
              kBrief)
          .json());
  EXPECT_EQ(rows.front()["threads_used"], 1);
  EXPECT_EQ(rows.back()["threads_used"], 2);
  EXPECT_EQ(rows.front()["threads_granted"], 2);
}

TEST_F(Bench, SweepsThreadsAndPlacements) {
  const Ran ran = shell(
      "OMP_NUM_THREADS=6 \"$H\" bench --kernel lu --variant best --precision "
      "f32 "
      "--size 8 --threads 3,sweep --placement compact,spread --out run.json" +
      kBrief);
  ASSERT_EQ(ran.status, 0) << ran.err;
  const Json results = Json::parse(read_file(folder / "run.json"));
  std::vector<int> threads;
  std::array<std::optional<Json>, 2> baselines;  // compact and spread
  for (const Json& row : results["benchmarks"]) {
    if (row.value("aggregate_name", "") != "median") continue;
    std::optional<Json>& baseline = baselines.at(threads.size() % 2);
    threads.push_back(row["threads"]);
    ASSERT_NE(row.contains("speedup"), row.value("disturbed", false));
    if (!row.contains("speedup")) continue;
    if (!baseline) baseline = row;
    const auto over_baseline = [&](const char* key) {
      return row[key].get<double>() / baseline->at(key).get<double>();
    };
    EXPECT_NEAR(row["speedup"].get<double>() * over_baseline("real_time"), 1, 1e-12);
    EXPECT_DOUBLE_EQ(row["efficiency"], row["speedup"].get<double>() / over_baseline("threads"));
  }
  EXPECT_EQ(threads, (std::vector{1, 1, 2, 2, 3, 3, 4, 4, 6, 6}));
  if (!baselines[0] && !baselines[1]) GTEST_SKIP() << "other work disturbed every row";
  EXPECT_NE(ran.out.find("speed-up  efficiency"), std::string::npos) << ran.out;
}

TEST_F(Bench, BindsThreadsUnlessTheUserDoes) {
  const Topology& here = Topology::here();
  if (here.cores() < 2) GTEST_SKIP() << "needs two cores";
  const std::string command =
      "\"$H\" bench --kernel lu --variant best --size 8 --threads 2 --json" + kBrief;
  const Cpus places = here.place(2, Placement::compact);
  EXPECT_EQ(shell(command).json()["benchmarks"][0]["binding"],
            Json({format_cpus({places[0]}), format_cpus({places[1]})}));
  EXPECT_EQ(shell("OMP_PROC_BIND=false " + command).json()["benchmarks"][0]["binding"][1],
            format_cpus(here.cpus()));
  const std::string last = std::to_string(here.cpus().back());
  EXPECT_EQ(shell("taskset -c " + last + " " + command).json()["benchmarks"][0]["binding"],
            Json({last, last}));
}

TEST_F(Bench, LoadsAPeerAndChecksItLikeAnyOther) {
  const std::string arguments =
      "bench --kernel cholesky --size 12 --precision f64 --threads 1 --variant other --json "
      "--peer other=" +
      shell_quoted(HOTLOOP_LAPACK) + kBrief;
  const Ran ran = hotloop(arguments);
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.json()["benchmarks"][0]["variant"], "other");
  EXPECT_EQ(ran.json()["context"]["hotloop"]["peers"][0]["library"], HOTLOOP_LAPACK);

  const Ran wrong = hotloop(arguments + " --peer wrong=" + shell_quoted(HOTLOOP_FAULTY_KERNELS));
  EXPECT_EQ(wrong.status, 1);
  const Json results = wrong.json();
  for (const Json& row : results["benchmarks"]) {
    EXPECT_EQ(row.value("error_occurred", false), row["variant"] == "wrong");
  }
}

TEST_F(Bench, HoldsEachRowToItsCeilings) {
  const Json results =
      hotloop("bench --kernel lu --size 200 --precision f64 --threads 1 --variant scalar --json")
          .json();
  const Json& ceilings = results["context"]["hotloop"]["ceilings"][0];
  std::set<double> peaks;
  for (const Json& row : repetitions(results)) {
    EXPECT_GE(row["roofline_share"], row["peak_share"]);
    EXPECT_GT(row["peak_share"], 0);
    peaks.insert(
        std::round(1e6 * row["gflop_per_second"].get<double>() / row["peak_share"].get<double>()));
  }
  const double best = ceilings["peak_gflop_per_second"]["scalar"]["f64"];
  EXPECT_EQ(ceilings["bandwidth"].back()["level"], "memory");
  if (std::ranges::any_of(repetitions(results), is_disturbed))
    GTEST_SKIP() << "other work disturbed it";
  EXPECT_NE(peaks, std::set{std::round(1e6 * best)});  // each repetition has its own
}

TEST_F(Bench, FitsOnAScreenWithItsConclusionFirst) {
  const std::string arguments = "bench --size 4,5,6,7 --cells 4 --threads 1" + kBrief;
  const Ran brief = shell(kFaulty + arguments);
  EXPECT_TRUE(brief.out.starts_with("FAILED: ")) << brief.out;
  EXPECT_LE(std::ranges::count(brief.out, '\n'), 60);
  for (const char* part : {"Failed: advance_position/reference/f64/cells:4/threads:1: the position",
                           "widest variant, f64. --verbose", "lu f64 n:7 threads:1"}) {
    EXPECT_NE(brief.out.find(part), std::string::npos) << part << brief.out;
  }
  const Ran verbose = hotloop("bench --kernel lu --size 4 --threads 1 --verbose" + kBrief);
  for (const char* part : {"lu f32 n:4 threads:1  scalar", "cycles", "error/limit", "Caches"}) {
    EXPECT_NE(verbose.out.find(part), std::string::npos) << part << verbose.out;
  }
}

TEST_F(Bench, TakesAMatrixAndSaysWhatDoesNotApply) {
  write("a b.txt", "2  1e99 1 2 3  1 2");
  const Ran ran = hotloop("bench --matrix 'a b.txt' --threads 1" + kBrief);
  EXPECT_EQ(ran.status, 0) << ran.out;
  for (const char* part : {"lu f64 n:2 threads:1 matrix:a_b.txt",
                           "Skipped cholesky: the matrix is not symmetric", "Skipped f32"}) {
    EXPECT_NE(ran.out.find(part), std::string::npos) << ran.out;
  }
  expect_refused(hotloop("bench --matrix 'a b.txt' --kernel cholesky"), "not symmetric");
  expect_refused(hotloop("bench --matrix 'a b.txt' --out 'a b.txt'"), "it is an input");

  write("years.csv", "2019,2020\n4,1\n1,3\n");
  expect_refused(hotloop("bench --matrix years.csv"), "--layout");
  const Ran with_header = hotloop("bench --matrix years.csv --layout header --kernel lu" + kBrief);
  EXPECT_NE(with_header.out.find("lu f64 n:2"), std::string::npos) << with_header.err;
}

TEST_F(Bench, AHostLabelLeavesNoFolderUserOrHost) {
  const std::string matrix = shell_quoted(write("my data/alice-1.txt", "2  1e99 1 2 3  1 2"));
  const std::string lapack = shell_quoted(HOTLOOP_LAPACK);
  const Ran ran = shell(
      "USER=alice HOTLOOP_NOTE=\"$(uname -n):/home/alice/:$PWD/my data/x\" LD_PRELOAD=" + lapack +
      " \"$H\" bench --host-label zen3 --kernel lu --variant best --threads 1 --matrix " + matrix +
      " --peer=other=" + lapack + " --out \"$PWD/run.json\" --benchmark_context=in=$PWD" + kBrief);
  ASSERT_EQ(ran.status, 0) << ran.err;
  const std::string text = read_file(folder / "run.json");
  const std::string build = std::filesystem::path(HOTLOOP_LAPACK).parent_path();
  for (const std::string& secret : {build, folder.string(), std::string("alice")}) {
    EXPECT_EQ((text + ran.out).find(secret), std::string::npos) << secret;
  }
  const Json context = Json::parse(text)["context"];
  const Json& run = context["hotloop"];
  EXPECT_EQ(context["host_name"], "zen3");
  EXPECT_EQ(context["executable"], "hotloop");
  EXPECT_EQ(run["machine"]["environment"]["HOTLOOP_NOTE"], "zen3:user:x");
  EXPECT_TRUE(run["peers"][0]["library"].get<std::string>().starts_with("libhotloop_lapack"));
  EXPECT_NE(run["command"].get<std::string>().find("--matrix user-1.txt --peer=other=libhotloop"),
            std::string::npos);
}

TEST(Anonymizer, ShortensEveryPathInFlags) {
  EXPECT_EQ(Anonymizer("x").text("-O3 -I/a b/include -Wl,-rpath,/a/lib --sysroot=/s/t /u/v.so"),
            "-O3 -Iinclude -Wl,-rpath,lib --sysroot=t v.so");
  EXPECT_EQ(Anonymizer("").text("-I/a/b"), "-I/a/b");
}

TEST_F(Bench, PassesGoogleBenchmarksFlags) {
  const Ran ran = hotloop(
      "bench --size 4 --threads 1 --benchmark_filter=^lu/scalar/f32 --no-ceilings "
      "--benchmark_min_time=0.001s "
      "--benchmark_repetitions=1 --benchmark_time_unit=us --benchmark_context=rack=7 "
      "--benchmark_format=json --benchmark_out=run.csv --benchmark_out_format=csv");
  ASSERT_EQ(ran.json()["benchmarks"].size(), 1) << ran.err;
  EXPECT_EQ(ran.json()["benchmarks"][0]["time_unit"], "us");
  EXPECT_TRUE(ran.json()["benchmarks"][0]["spread"].is_null());
  EXPECT_EQ(ran.json()["context"]["rack"], "7");
  EXPECT_EQ(split(read_file(folder / "run.csv"), '\n').size(), 3);
}

}  // namespace
}  // namespace hotloop
