#include <fmt/format.h>

#include "drivers/machine/limits.hpp"
#include "drivers/machine/processor_model.hpp"
#include "drivers/machine/share.hpp"
#include "drivers/machine/team.hpp"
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

TEST(Placement, SpreadsOverSocketsAndThenOverTheirNumaNodes) {
  const Topology topology(std::nullopt, "pack:2 numa:4 core:2 pu:1");
  EXPECT_EQ(topology.numa_nodes(), 8);
  EXPECT_EQ(topology.place(4, Placement::compact), (Cpus{0, 1, 2, 3}));
  EXPECT_EQ(topology.place(3, Placement::spread), (Cpus{0, 4, 8}));
  EXPECT_EQ(topology.place(8, Placement::spread), (Cpus{0, 2, 4, 6, 8, 10, 12, 14}));
}

TEST(Placement, SpreadReachesBothSocketsOfALopsidedCpuset) {
  const Topology topology(Cpus{0, 2, 4, 6, 14}, kTwoSockets);
  EXPECT_EQ(topology.place(2, Placement::compact), (Cpus{0, 2}));
  EXPECT_EQ(topology.place(2, Placement::spread), (Cpus{0, 14}));
  EXPECT_EQ(topology.place(4, Placement::spread), (Cpus{0, 2, 4, 14}));
}

TEST(Placement, KnowsSiblingsThatAreNumberedApart) {
  const Topology topology(std::nullopt, "pack:2 core:2 pu:2(indexes=0,4,1,5,2,6,3,7)");
  EXPECT_EQ(topology.place(2, Placement::spread), (Cpus{0, 2}));
  EXPECT_EQ(topology.place(6, Placement::compact), (Cpus{0, 1, 2, 3, 4, 5}));
}

std::string shares(const std::vector<Cpus>& masks) {
  std::vector<std::string> lists;
  for (const Cpus& cpus : share_out(Topology(std::nullopt, kTwoSockets), masks)) {
    lists.push_back(format_cpus(cpus));
  }
  return join(lists, " ");
}

TEST(Shares, UnboundRanksGetEquallyManyWholeCores) {
  const Cpus all = Topology(std::nullopt, kTwoSockets).cpus();
  EXPECT_EQ(shares({all}), "0-15");
  EXPECT_EQ(shares({all, all}), "0-7 8-15");
  EXPECT_EQ(shares({all, all, all}), "0-3 4-7 10-13");
  EXPECT_EQ(shares(std::vector(10, all)), "0 2 4 6 8 10 12 14 1 3");
}

TEST(Shares, StayWithinTheLaunchersBinding) {
  const Cpus first{0, 1, 2, 3, 4, 5, 6, 7};
  const Cpus second{8, 9, 10, 11, 12, 13, 14, 15};
  EXPECT_EQ(shares({first, second, first, second}), "0-3 8-11 4-7 12-15");
  EXPECT_EQ(shares({{6}, {2, 3}}), "6 2-3");
  EXPECT_EQ(shares({first, {0, 1}}), "2-7 0-1");
  EXPECT_EQ(shares({{4}, {4}}), "4 4");
}

TEST(Shares, DefaultThreadsStayWithinTheQuota) {
  EXPECT_EQ(threads_within(8, std::nullopt), 8);
  EXPECT_EQ(threads_within(8, 2.5), 2);
  EXPECT_EQ(threads_within(8, 0.5), 1);
  EXPECT_EQ(threads_within(8, 64), 8);
  EXPECT_EQ(threads_within(8, 12, 4), 3);
}

// An open tag of hwloc's XML.
std::string object(const char* type, int index, int cpus) {
  return fmt::format(R"(<object type="{0}" os_index="{1}" cpuset="{2:#x}" complete_cpuset="{2:#x}")"
                     R"( nodeset="0x1" complete_nodeset="0x1")",
                     type, index, cpus);
}

// Four small cores that share an L2, and then two large ones, of which the last boosts higher.
std::string hybrid_processor() {
  const auto cache = [](int level, int cpus, int kibibytes) {
    return object(level == 1 ? "L1Cache" : "L2Cache", 0, cpus) +
           fmt::format(R"( cache_size="{}" depth="{}" cache_type="0">)", kibibytes << 10, level);
  };
  const auto core = [&](int cpu, int kibibytes) {
    return cache(1, 1 << cpu, kibibytes) + object("Core", cpu, 1 << cpu) + ">" +
           object("PU", cpu, 1 << cpu) + "/></object></object>";
  };
  const auto kind = [](int cpus, int rank, const char* type) {
    return fmt::format(R"(<cpukind cpuset="{:#x}" forced_efficiency="{}">)"
                       R"(<info name="CoreType" value="{}"/></cpukind>)",
                       cpus, rank, type);
  };
  std::string xml = R"(<topology version="2.0">)" + object("Machine", 0, 0x3f) + ">" +
                    object("NUMANode", 0, 0x3f) + "/>" + cache(2, 0xf, 2048);
  for (const int cpu : {0, 1, 2, 3}) xml += core(cpu, 32);
  for (const int cpu : {4, 5}) xml += "</object>" + cache(2, 1 << cpu, 1280) + core(cpu, 48);
  return xml + "</object></object>" + kind(0xf, 0, "IntelAtom") + kind(0x10, 1, "IntelCore") +
         kind(0x20, 2, "IntelCore") + "</topology>";
}

TEST_F(Machine, ListsEveryKindOfCoreAndCache) {
  write("node.xml", hybrid_processor());
  const std::string text = shell("HWLOC_XMLFILE=node.xml \"$H\" machine").out;
  for (const char* part : {"L1 4 x 32 KiB, L1 2 x 48 KiB, L2 1 x 2 MiB, L2 2 x 1.25 MiB",
                           "cores: 6 (2 IntelCore on CPUs 4-5; 4 IntelAtom on CPUs 0-3)"}) {
    EXPECT_NE(text.find(part), std::string::npos) << text;
  }
}

TEST_F(Machine, TellsArmProcessorsApart) {
  const auto processor = [&](const char* implementer, const char* part) {
    std::filesystem::create_directories(folder / "proc");
    const std::string cpu = fmt::format(
        "CPU implementer\t: {}\nCPU variant\t: 0x1\nCPU part\t: {}\nCPU revision\t: 2\n\n",
        implementer, part);
    write("proc/cpuinfo", cpu + cpu);
    return processor_model(folder);
  };
  const ProcessorModel grace = processor("0x41", "0xd4f");
  EXPECT_EQ(grace.name, "Arm Neoverse V2");
  EXPECT_EQ(grace.model, "0xd4f");
  EXPECT_EQ(grace.stepping, "0x1.2");
  EXPECT_EQ(processor("0x46", "0x001").name, "Fujitsu part 0x001");
  EXPECT_EQ(processor("0x99", "0xd4f").name, "0x99 part 0xd4f");
}

TEST_F(Machine, PlacesATeamOnTheFastestCoresAndGivesItTheirCaches) {
  setenv("HWLOC_XMLFILE", write("node.xml", hybrid_processor()).c_str(), 1);
  const Topology topology(std::nullopt);
  unsetenv("HWLOC_XMLFILE");
  EXPECT_EQ(topology.place(3, Placement::compact), (Cpus{4, 5, 0}));
  EXPECT_EQ(topology.place(4, Placement::spread), (Cpus{4, 5, 0, 2}));
  EXPECT_EQ(topology.within({1, 2}).place(1, Placement::compact), Cpus{1});
  using Capacities = std::map<int, std::int64_t>;
  EXPECT_EQ(topology.cache_capacities({4}), (Capacities{{1, 48 << 10}, {2, 1280 << 10}}));
  EXPECT_EQ(topology.cache_capacities({4, 0, 1}), (Capacities{{1, 112 << 10}, {2, 3328 << 10}}));
}

TEST(Teams, CountTheCpusOnWhichTheyCanRunAtOnce) {
  EXPECT_EQ(cpus_granted({{0, 1}, {0}}), 2);
  EXPECT_EQ(cpus_granted({{0, 1, 2}, {0}, {0}}), 2);
  EXPECT_EQ(cpus_granted({{0, 1}, {0, 1}, {0, 1}}), 2);
}

// hwloc reads the cpuset from the control group, and calls the CPUs in it allowed.
TEST_F(Machine, DefaultThreadsStayWithinTheCpuset) {
  std::string xml = R"(<topology version="2.0">)" + object("Machine", 0, 0xf) +
                    R"( allowed_cpuset="0x6">)" + object("NUMANode", 0, 0xf) + "/>";
  for (int cpu = 0; cpu < 4; ++cpu) xml += object("PU", cpu, 1 << cpu) + "/>";
  write("node.xml", xml + "</object></topology>");
  const Json facts = shell("HWLOC_XMLFILE=node.xml \"$H\" machine --json").json();
  EXPECT_EQ(facts["topology"]["cpus"], "1-2");
  EXPECT_EQ(facts["threads"], 2);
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

TEST_F(Machine, StaysBelowTheMemoryAtWhichItIsThrottled) {
  write("proc/self/cgroup", "0::/jobs/7\n");
  write("sys/fs/cgroup/jobs/7/memory.max", "4194304\n");
  write("sys/fs/cgroup/jobs/7/memory.high", "max\n");
  EXPECT_EQ(available_memory(folder), 4194304);
  write("sys/fs/cgroup/jobs/memory.high", "1048576\n");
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
