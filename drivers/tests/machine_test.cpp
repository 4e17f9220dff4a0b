#include "drivers/machine/limits.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/machine/warnings.hpp"
#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

using Machine = Program;

const std::string kTwoSockets = "pack:2 numa:1 l3:1 core:4 pu:2";

TEST(Placement, TakesCoresBeforeTheirSecondThreads) {
  const Topology topology(std::nullopt, kTwoSockets);
  EXPECT_EQ(topology.place(3, Placement::compact), (Cpus{0, 2, 4}));
  EXPECT_EQ(topology.place(2, Placement::spread), (Cpus{0, 8}));
  EXPECT_EQ(topology.place(4, Placement::spread), (Cpus{0, 4, 8, 12}));
  EXPECT_EQ(topology.place(10, Placement::compact), (Cpus{0, 2, 4, 6, 8, 10, 12, 14, 1, 3}));
}

TEST(Placement, StaysInsideTheMask) {
  const Topology topology(Cpus{9, 10, 11}, kTwoSockets);
  EXPECT_EQ(topology.cores(), 2);
  EXPECT_EQ(topology.packages(), 1);
  EXPECT_EQ(topology.place(4, Placement::spread), (Cpus{9, 10, 11, 9}));
}

TEST_F(Machine, TakesTheTightestLimitsOfVersion2Groups) {
  write("proc/self/cgroup", "0::/jobs/job:7\n");
  write("sys/fs/cgroup/jobs/job:7/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(folder), std::nullopt);
  write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/cpu.max", "400000 100000\n");
  write("sys/fs/cgroup/jobs/job:7/memory.max", "1048576\n");
  EXPECT_EQ(cpu_quota(folder), 2.5);
  EXPECT_EQ(available_memory(folder), 1048576);
}

TEST_F(Machine, ReadsVersion1QuotasInAContainer) {
  write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(folder), std::nullopt);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cpu_quota(folder), 0.5);
  EXPECT_NE(join(measurement_warnings(folder)).find("quota of 0.5"), std::string::npos);
}

TEST_F(Machine, WarnsOfFrequencyScaling) {
  const std::string file = "sys/devices/system/cpu/cpu" +
                           std::to_string(Topology::here().cpus()[0]) + "/cpufreq/scaling_governor";
  write(file, "performance\n");
  EXPECT_EQ(join(measurement_warnings(folder)).find("frequency"), std::string::npos);
  write(file, "powersave\n");
  EXPECT_NE(join(measurement_warnings(folder)).find("'powersave'"), std::string::npos);
}

TEST_F(Machine, WarnsOfLoad) {
  const std::string pinned = "taskset -c " + std::to_string(Topology::here().cpus()[0]);
  const Ran ran =
      shell(pinned + " sh -c 'while :; do :; done' & " + pinned + " \"$H\" machine; kill $!");
  EXPECT_NE(ran.out.find("other work loads"), std::string::npos) << ran.out;
}

TEST_F(Machine, DefaultThreadsFollowTheMaskAndTheUser) {
  const auto threads = [&](const std::string& prefix) {
    return shell(prefix + " \"$H\" machine --json").json()["threads"];
  };
  EXPECT_EQ(threads("taskset -c " + std::to_string(Topology::here().cpus()[0])), 1);
  EXPECT_EQ(threads("OMP_NUM_THREADS=5"), 5);
  EXPECT_EQ(threads("OMP_NUM_THREADS=5 OMP_THREAD_LIMIT=3"), 3);
  EXPECT_EQ(threads("OMP_PROC_BIND=true"), threads(""));
}

}  // namespace
}  // namespace hotloop
