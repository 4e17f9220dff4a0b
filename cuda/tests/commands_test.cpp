// The variant cuda through the commands. On the emulated device, a launch takes 1 ms and a copy 10.
#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

using cuda = Program;

const std::string kBrief = " --json --no-ceilings --precision f64 --benchmark_repetitions=1 ";

std::string with_fault(const std::string& fault, const std::string& arguments) {
  return "EMULATED_CUDA_FAULT=" + fault + " \"$H\" " + arguments;
}

Json row_named(const Ran& ran, const std::string& start) {
  const Json results = ran.json();
  for (const Json& row : results["benchmarks"]) {
    if (row.value("name", "").starts_with(start)) return row;
  }
  ADD_FAILURE() << "no row " << start << " in " << ran.out << ran.err;
  return Json::object();
}

TEST_F(cuda, BenchTakesTheDevicesTimeAndReportsTransfersApart) {
  const Ran ran = hotloop(
      "bench --kernel gaussian --size 6 --threads 1 --variant "
      "scalar,reference,cuda,cuda_reference" +
      kBrief);
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.json()["context"]["hotloop"]["gpu"]["name"], "emulated on the host, sm_80");
  const Json tuned = row_named(ran, "gaussian/cuda/f64/n:6/threads:1");
  EXPECT_NEAR(tuned.value("real_time", 0.0), 1e6, 1);
  EXPECT_NEAR(tuned.value("transfer_seconds", 0.0), 0.04, 1e-6);
  // Two launches for each of five columns. A busy host delays launches, and so voids the ratio.
  const Json rodinia = row_named(ran, "gaussian/cuda_reference/");
  EXPECT_NEAR(rodinia.value("real_time", 0.0), 1e7, 10);
  const bool is_disturbed = tuned.value("disturbed", false) || rodinia.value("disturbed", false);
  EXPECT_NEAR(tuned.value("over_reference", 0.0), is_disturbed ? 0 : 10, 1e-4);
  EXPECT_NEAR(tuned.value("copy_gbyte_per_second", 0.0), 2 * 40960 / 0.01 / 1e9, 1e-8);
  EXPECT_NEAR(tuned.value("copy_share", 0.0),
              tuned["bytes"].get<double>() / 1e-3 / (2 * 40960 / 0.01), 1e-4);
  EXPECT_FALSE(tuned.contains("clock_ghz"));
  EXPECT_FALSE(row_named(ran, "gaussian/scalar/").contains("transfer_seconds"));
}

TEST_F(cuda, BenchChecksEveryKernelThatItHas) {
  const std::string arguments = "bench --variant cuda --size 7 --cells 4 --batch-kib 4" + kBrief;
  const Json sound = hotloop(arguments).json()["benchmarks"];
  const Ran idle = shell(with_fault("idle_kernels", arguments));
  EXPECT_EQ(idle.status, 1);
  ASSERT_EQ(sound.size(), 5);
  for (const Json& row : sound) {
    EXPECT_LT(row["error_ratio"], row["error_limit"]);
    EXPECT_EQ(row_named(idle, row["name"])["failure"], "wrong_answer");
  }
}

TEST_F(cuda, AnErrorIsItsRowsFailureByName) {
  const Ran ran = shell(
      with_fault("launch_failure",
                 "bench --kernel gaussian --size 6 --threads 1 --variant scalar,cuda" + kBrief));
  EXPECT_EQ(ran.status, 1);
  const Json failed = row_named(ran, "gaussian/cuda/");
  EXPECT_EQ(failed["failure"], "gpu_error");
  EXPECT_NE(failed.value("error_message", "").find("cudaErrorLaunchFailure"), std::string::npos);
  EXPECT_FALSE(row_named(ran, "gaussian/scalar/").contains("failure"));
}

TEST_F(cuda, TooLittleMemoryCostsOnlyThatRow) {
  const Ran ran =
      hotloop("bench --kernel lu_batch --size 4 --batch-kib 40000,1 --variant cuda" + kBrief);
  EXPECT_EQ(ran.status, 1);
  const std::string name = "lu_batch/cuda/f64/n:4/threads:1/batch_kib:";
  const Json failed = row_named(ran, name + "40000/");
  EXPECT_EQ(failed["failure"], "gpu_error");
  EXPECT_NE(failed.value("error_message", "").find("too little device memory"), std::string::npos);
  EXPECT_FALSE(row_named(ran, name + "1/").contains("failure"));
}

TEST_F(cuda, ValidateFailsIdleAndFailingKernels) {
  for (const char* fault : {"idle_kernels", "launch_failure"}) {
    const Ran ran = shell(
        with_fault(fault,
                   "validate --quick --json --variant cuda --precision f32 --case "
                   "atoms:43,lattice/species:2,mixed/n:5/count:1,known_factors/n:531/nrhs:5"));
    ASSERT_EQ(ran.status, 1) << fault << ran.err;
    const Json results = ran.json()["results"];
    EXPECT_EQ(results.size(), 5);
    for (const Json& result : results) EXPECT_EQ(result["failures"], result["runs"]) << result;
  }
}

TEST_F(cuda, ValidateRefusesWhatItWouldLeaveUnchecked) {
  expect_refused(hotloop("validate --variant cuda --kernel gaussian,lu"), "cuda has no lu");
  expect_refused(hotloop("validate --variant cuda,cuda_reference --kernel lu_batch"),
                 "cuda_reference has none of those cases");
}

TEST_F(cuda, WithoutADriverOrGpuEveryCommandGivesTheReason) {
  for (const std::string command : {"bench", "validate", "gaussian -s 4"}) {
    expect_refused(shell(with_fault("no_driver", command + " --variant cuda")), "no NVIDIA driver");
    expect_refused(shell(with_fault("old_gpu", command + " --variant cuda")), "sm_80 or later");
  }
  expect_refused(hotloop("bench --variant cublas"), "cublas.so was not built");
}

TEST_F(cuda, IsLoadedOnlyWhenAskedFor) {
  const std::string traced = "LD_DEBUG=files \"$H\" gaussian -s 4 -q --variant ";
  EXPECT_EQ(shell(traced + "best").err.find("cuda.so"), std::string::npos);
  EXPECT_NE(shell(traced + "cuda").err.find("cuda.so"), std::string::npos);
  const Ran ran = hotloop("validate --quick --kernel advance_position_packed --json");
  EXPECT_EQ(ran.status, 0);
  EXPECT_FALSE(ran.json().contains("gpu"));
}

TEST_F(cuda, OtherCommandsRefuseIt) {
  write("a.txt", "2 0\n0 2\n");
  for (const std::string command : {"check", "comd", "cholesky", "solve a.txt"}) {
    expect_refused(hotloop(command + " --variant cuda"), "cuda runs on a GPU");
  }
  expect_refused(hotloop("bench --variant cuda --threads 2"), "as threads:1");
}

TEST_F(cuda, GaussianPrintsRodiniasOutputWithTheDevicesTime) {
  const std::string on_processor = hotloop("gaussian -s 9 --variant reference").out;
  const std::string solution = on_processor.substr(0, on_processor.find("Time total"));
  for (const auto& [variant, seconds] :
       {std::pair{"cuda", "0.001000"}, {"cuda_reference", "0.016000"}}) {
    const Ran ran = hotloop(std::string("gaussian -s 9 --variant ") + variant);
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(ran.out.starts_with(solution + "Time total (including memory transfers)\t"))
        << ran.out;
    EXPECT_TRUE(ran.out.ends_with(std::string("\nTime for CUDA kernels:\t") + seconds + " sec\n"));
  }
  EXPECT_EQ(shell(with_fault("idle_kernels", "gaussian -s 9 -q --variant cuda")).status, 1);
}

}  // namespace
}  // namespace hotloop
