// The verdicts of `check`, on made-up nodes. scripts/tests/check has the real runs.
#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "drivers/bench/yardstick.hpp"
#include "drivers/check/history.hpp"
#include "drivers/check/host_list.hpp"
#include "drivers/check/judge.hpp"
#include "drivers/check/memory_plan.hpp"
#include "drivers/check/result.hpp"
#include "drivers/engine/lap.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/settings.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "drivers/tests/generated_hosts.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

CheckResult judged(std::vector<Host> hosts, const Expectation& expectation = {}) {
  CheckResult result{Json::object(), merge_parts(std::move(hosts)), true};
  judge(result.hosts, expectation, kDefaultSlowThreshold);
  return result;
}

// Such as "cn[0001-0002] slow; cn0003 unlike".
std::string gist(std::vector<Host> hosts, const Expectation& expectation = {}) {
  std::vector<std::string> parts;
  for (const FindingGroup& group : judged(std::move(hosts), expectation).groups()) {
    parts.push_back(group.hosts + " " + group.kind);
  }
  return join(parts, "; ");
}

void slow_down(std::vector<Host>& hosts, int first, int last, double speed) {
  for (int number = first; number <= last; ++number)
    hosts[number - 1] = generated_host(number, speed);
}

TEST(CheckOfNodes, SoundOnesPassInOneLine) {
  const CheckResult result = judged(generated_hosts(1000));
  EXPECT_EQ(result.status(), 0);
  EXPECT_TRUE(result.to_text().starts_with("cn[0001-1000] passed: 4000 CPUs"));
  EXPECT_EQ(std::ranges::count(result.to_text(), '\n'), 1);
  EXPECT_EQ(result.drain_list(), "");
}

TEST(CheckOfNodes, SlowOnesShareALineThatTellsTheirSettings) {
  std::vector<Host> hosts = generated_hosts(1000);
  slow_down(hosts, 201, 280, 0.625);
  for (int number = 201; number <= 280; ++number) hosts[number - 1].settings["bios"] = "2.1";
  const CheckResult result = judged(hosts);
  EXPECT_EQ(result.status(), 1);
  EXPECT_TRUE(std::regex_search(
      result.to_text(),
      std::regex(
          R"(^cn\[0201-0280\]  lu 2[34].* GFLOP/s, expected (40|39).* \(bios 2.1, not 2.3\)\nOf)")));
  EXPECT_EQ(result.drain_list(), "cn[0201-0280]\n");
}

TEST(CheckOfNodes, ASlowMajorityFails) {
  for (const int slow : {600, 998}) {
    std::vector<Host> hosts = generated_hosts(1000);
    slow_down(hosts, 1, slow, 0.6);
    EXPECT_EQ(gist(hosts), fmt::format("cn[0001-{:04}] slow", slow));
  }
}

TEST(CheckOfNodes, ASlowMajorityThatScattersDoesNotDragTheStandardDown) {
  Random random(1);
  std::vector<double> rates(500, 100);
  for (int i = 0; i < 450; ++i) rates[i] = 80 + random.uniform(-4, 4) + random.uniform(-4, 4);
  EXPECT_EQ(typical_rate(rates, 0.15), 100);
}

TEST(CheckOfNodes, OneFastOutlierFailsTheCheckAndDrainsNobody) {
  std::vector<Host> hosts = generated_hosts(200);
  slow_down(hosts, 7, 7, 1.4);
  EXPECT_EQ(gist(hosts), "cn0007 not_checked");
}

TEST(CheckOfNodes, TheLuckiestOfManySetsNoStandard) {
  Random random(1);
  std::vector<double> rates(10'000);
  for (double& rate : rates) rate = 100 + random.uniform(-6, 6) + random.uniform(-6, 6);
  EXPECT_NEAR(typical_rate(rates, 0.15), 100, 2);
}

TEST(CheckOfNodes, AllSlowFailAgainstTheirPastAndANewNodeAgainstTheOthers) {
  const Expectation past(judged(generated_hosts(3)).hosts, kDefaultSlowThreshold);
  std::vector<Host> hosts = generated_hosts(4);
  EXPECT_EQ(gist(hosts, past), "");
  slow_down(hosts, 1, 4, 0.5);
  EXPECT_EQ(gist(hosts, past), "cn[0001-0004] slow");
}

TEST(CheckOfNodes, APastThatFailedIsNoExcuse) {
  std::vector<Host> hosts = generated_hosts(3);
  slow_down(hosts, 2, 2, 0.5);
  EXPECT_EQ(gist({hosts[1]}, Expectation(judged(hosts).hosts, 0.15)), "cn0002 slow");
}

TEST(CheckOfNodes, ThoseThatLackSomethingAreUnlikeEvenAsTheMajority) {
  std::vector<Host> hosts = generated_hosts(7);
  for (int number = 1; number <= 4; ++number) hosts[number - 1] = generated_host(number, 1.2, 2);
  hosts[4].inventory.memory *= 23.0 / 24;
  hosts[5].inventory.instruction_set = "avx2";
  hosts.push_back(generated_host(8));
  hosts.back().inventory.processor = "Another";
  EXPECT_EQ(judged(hosts).to_text(),
            "cn[0001-0004]  2 cores, expected 4\n"
            "cn0005  490.7 GiB of memory, expected 512 GiB\n"
            "cn0006  instruction set avx2, expected avx512\n"
            "cn0008  no other node has its processor, Another\n"
            "Of 8 nodes, 7 FAILED, 0 not checked and 1 passed.\n");
}

TEST(CheckOfNodes, NoInstructionSetOfOneArchitectureKeepsAPromiseOfAnother) {
  const auto shortfalls = [](const char* found, const char* promised) {
    return differences({.processor = "", .instruction_set = found},
                       {.processor = "", .instruction_set = promised}, true)
        .size();
  };
  EXPECT_EQ(shortfalls("avx512", "avx2") + shortfalls("neon", "neon"), 0U);
  EXPECT_EQ(shortfalls("neon", "avx512"), 1U);
  EXPECT_EQ(shortfalls("avx512", "neon"), 1U);
}

TEST(CheckOfNodes, ABusyOneIsNeitherSlowNorPassedNorDrained) {
  std::vector<Host> hosts = generated_hosts(3);
  slow_down(hosts, 2, 2, 0.5);
  hosts[1].cpus.lost[3] = 0.5;
  EXPECT_EQ(gist(hosts), "cn0002 not_checked");
  EXPECT_EQ(judged(hosts).status(), 2);
  EXPECT_EQ(judged(hosts).drain_list(), "");
  hosts[1].incidents.push_back({3, 1, "wrong_answer", 1, 0, "", "", "", ""});
  EXPECT_EQ(judged(hosts).status(), 1);
}

TEST(CheckOfNodes, WorkBesideTheJobExcusesOnlyWhatItShares) {
  std::vector<Host> hosts = generated_hosts(2);
  slow_down(hosts, 2, 2, 0.5);
  hosts[1].neighbours = {{8, 8, 0}};
  EXPECT_EQ(gist(hosts), "cn0002 slow");
  hosts[1].neighbours = {{8, 0, 0}};
  EXPECT_EQ(gist(hosts), "cn0002 not_checked");
}

TEST(CheckOfCores, OneIsSlowBeyondFifteenPercentOfItsKind) {
  Host host = generated_host(1, 1, 8);
  const auto slow_cpus = [&] { return judged({host}).hosts[0].cpus_found("slow_core"); };
  host.rates[4].by_cpu = {10, 10, 10, 10, 10, 8.4, 8.6, 10};
  EXPECT_EQ(slow_cpus(), Cpus{5});
  EXPECT_TRUE(judged({host}).to_text().starts_with(
      "cn0001  slow CPU 5 on socket 1: cholesky f32 8.4 GFLOP/s, expected 10\n"));
  host.rates[4].by_cpu = {10, 10, 10, 10, 5, 5, 5, 4};
  EXPECT_EQ(slow_cpus(), (Cpus{4, 5, 6, 7}));
  host.cpus.kind = {0, 0, 0, 0, 1, 1, 1, 1};
  EXPECT_EQ(slow_cpus(), Cpus{7});
  host.cpus.kind.assign(8, 0);
  host.cpus.core = {0, 1, 2, 3, 4, 4, 6, 6};
  EXPECT_EQ(slow_cpus(), Cpus{7});
}

TEST(CheckOfCores, AnotherGuestExcusesNoMoreThanItTookAndPassesNothing) {
  const std::map<std::string, std::function<void(std::vector<Host>&)>> faults{
      {"slow_core", [](auto& hosts) { hosts[2].rates[0].by_cpu[1] *= 0.7; }},
      {"throttling", [](auto& hosts) { hosts[2].cpus.kept[1] = 0.7; }},
      {"slow", [](auto& hosts) { slow_down(hosts, 3, 3, 0.7); }}};
  for (const auto& [kind, plant] : faults) {
    std::vector<Host> hosts = generated_hosts(3);
    hosts[2].cpus.shared.assign(4, 0.3);
    EXPECT_EQ(gist(hosts), "");
    plant(hosts);
    hosts[2].cpus.shared.assign(4, 0.3);
    EXPECT_EQ(gist(hosts), "cn0003 not_checked");
    EXPECT_TRUE(judged(hosts).hosts[2].findings[0].is_of_speed());
    hosts[2].cpus.shared.assign(4, 0.1);
    EXPECT_EQ(gist(hosts), "cn0003 " + kind);
  }
}

TEST(CheckOfCores, ARateIsThatOfTheLapsWithTheWholeCore) {
  std::vector<Lap> laps(9, {30, 4});
  laps.push_back({44, 6});
  EXPECT_EQ(typical_lap(laps).rate, 44);
  for (Lap& lap : laps) lap.width = 0;
  EXPECT_EQ(typical_lap(laps).rate, 30);
  EXPECT_EQ(typical_lap({}).rate, 0);
}

TEST(CheckOfCores, ASlowDomainIsNamed) {
  Host host = generated_host(1);
  host.rates.back().by_cpu = {1, 1, 0.8, 0.8};
  EXPECT_TRUE(judged({host}).to_text().starts_with(
      "cn0001  memory of NUMA domain 1: 1.6 GB/s, expected 2\n"));
  Host uneven = generated_host(1, 1, 9);
  uneven.rates.back().by_cpu = {1, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5};
  EXPECT_EQ(gist({uneven}), "cn0001 slow_memory");
}

TEST(CheckOfCores, OnlyAGuestsBandwidthMayHalve) {
  Host host = generated_host(1);
  std::fill(host.rates.back().over_time.begin() + 10, host.rates.back().over_time.end(), 2);
  EXPECT_EQ(gist({host}), "cn0001 slow_memory");
  host.settings["virtual"] = "yes";
  EXPECT_EQ(gist({host}), "");
  std::fill(host.rates.back().over_time.begin() + 10, host.rates.back().over_time.end(), 1.5);
  EXPECT_EQ(gist({host}), "cn0001 slow_memory");
}

// What is left of `rate(seconds)` after a run of that length.
double kept_in(double duration, const std::function<double(double)>& rate) {
  Calendar calendar(duration);
  History history;
  for (double seconds = 0; seconds < duration;) {
    const double measured = rate(seconds);
    seconds += calendar.next_cycle_seconds();
    history.add(calendar.advance(), measured);
  }
  EXPECT_LT(calendar.spans.size(), 120);
  return history.kept(calendar.spans);
}

TEST(CheckOfThrottling, ASagShowsHoweverEarlyItComesAndADipOnlyIfItIsLong) {
  for (const double duration : {5.0, 7200.0, 86400.0}) {
    EXPECT_NEAR(kept_in(duration, [](double t) { return t < 1 ? 10 : 6; }), 0.6, 1e-9);
    EXPECT_LT(kept_in(duration, [=](double t) { return 10 - 4 * t / duration; }), 0.8);
    EXPECT_EQ(
        kept_in(duration, [=](double t) { return std::abs(t / duration - 0.5) < 0.2 ? 5 : 10; }),
        duration < 60 ? 1 : 0.5);
    EXPECT_EQ(kept_in(duration, [](double t) { return t == 0 ? 20 : 10; }), 1);
  }
}

TEST(CheckOfLinks, RoundsGrowSlowlyAndGiveEachNodeSeveralPartners) {
  for (const int nodes : {2, 3, 4, 5, 8, 33, 1000, 10'000}) {
    const auto rounds = plan_links(nodes);
    EXPECT_LE(rounds.size(), std::log2(nodes) + 4);
    for (int node = 0; node < nodes; ++node) {
      std::set<int> met{node};
      for (const auto& partners : rounds) {
        ASSERT_EQ(partners[partners[node]], node);
        met.insert(partners[node]);
      }
      ASSERT_GE(met.size(), std::min(nodes, 4)) << node << " of " << nodes;
    }
  }
}

TEST(CheckOfLinks, ABadOneIsPinnedOnItsNode) {
  for (const int nodes : {3, 4, 7, 64}) {
    for (int bad = 0; bad < nodes; ++bad) {
      std::vector<Host> hosts = generated_hosts(nodes);
      generate_links(hosts, [&](int a, int b) { return a == bad || b == bad ? 0.5 : 1; });
      ASSERT_EQ(gist(hosts), hosts[bad].host + " slow_link");
    }
  }
}

TEST(CheckOfLinks, ATaperedTreePassesAndASlowUplinkDoesNot) {
  for (const double uplink : {0.5, 0.1}) {
    std::vector<Host> hosts = generated_hosts(256);
    generate_links(hosts, [&](int a, int b) {
      return a / 16 == b / 16 ? 1 : a / 16 == 2 || b / 16 == 2 ? uplink : 0.5;
    });
    EXPECT_EQ(gist(hosts), uplink == 0.5 ? "" : "cn[0033-0048] slow_link");
  }
}

TEST(CheckOfLinks, DamageIsPinnedToo) {
  std::vector<Host> hosts = generated_hosts(8);
  generate_links(hosts, [](int, int) { return 1.0; });
  for (Host& host : hosts) {
    for (Link& link : host.links)
      link.is_intact = host.host != "cn0003" && link.partner != "cn0003";
  }
  EXPECT_EQ(gist(hosts), "cn0003 wrong");
}

TEST(HostList, KeepsEveryNameExactly) {
  EXPECT_EQ(format_host_list({"n10", "n9", "n8", "n1", "n9"}), "n[1,8-10]");
  EXPECT_EQ(format_host_list({"n099", "n100", "n99", "n", "r1n2", "r1n3", "a.b", "7"}),
            "7,a.b,n,n[99,099-100],r1n[2-3]");
  EXPECT_EQ(format_host_list({"n9", "n010", "n12345678901234567890"}),
            "n[9,010],n12345678901234567890");
}

TEST(MemoryPlan, OutgrowsTheCachesAndStaysWithinTheRoom) {
  constexpr double kMebibyte = 1 << 20;
  const std::vector<Seat> seats(4, {.kind = "", .cache_bytes = 32 * kMebibyte});
  const auto total = [&](double room, double share, double in_domain = 2000) {
    double bytes = 0;
    const auto room_in = [&](int) { return in_domain * kMebibyte; };
    for (const MemoryPart& part : plan_memory(seats, room * kMebibyte, share, room_in))
      bytes += part.bytes;
    return bytes / kMebibyte;
  };
  EXPECT_DOUBLE_EQ(total(1000, 0.5, 400), 380);
  EXPECT_DOUBLE_EQ(total(1000, 0), 128);
  EXPECT_DOUBLE_EQ(total(1000, 0.5), 500);
  EXPECT_DOUBLE_EQ(total(1000, 0.999), 950);
  EXPECT_THROW(total(130, 0), Refusal);
}

using CheckOfMachine = Program;

TEST_F(CheckOfMachine, WhatTheJobHoldsAlreadyIsNotAvailable) {
  for (const char* name : {"proc/self", "sys/fs/cgroup/job"})
    std::filesystem::create_directories(folder / name);
  write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  write("proc/self/cgroup", "0::/job\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\nshmem 500\n");
  EXPECT_EQ(node_memory(folder), 3500);
}

TEST_F(CheckOfMachine, SettingsAreRead) {
  for (const auto& [name, text] : std::map<std::filesystem::path, std::string>{
           {"sys/class/dmi/id/bios_version", "2.3\n"},
           {"proc/cpuinfo", "microcode\t: 0x2b\nflags\t: x\nmicrocode\t: 0x2b\n"},
           {"sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "performance\n"},
           {"sys/devices/system/cpu/cpu1/cpufreq/scaling_governor", "powersave\n"},
           {"sys/devices/system/cpu/cpufreq/boost", "0\n"},
           {"sys/kernel/mm/transparent_hugepage/enabled", "always [madvise] never\n"},
           {"proc/sys/kernel/osrelease", "6.1.0\n"}}) {
    std::filesystem::create_directories(folder / name.parent_path());
    write(name, text);
  }
  EXPECT_EQ(
      Json(node_settings({0, 1}, folder)).dump(),
      R"({"bios":"2.3","governor":"performance, powersave","huge_pages":"madvise",)"
      R"("kernel":"6.1.0","microcode":"0x2b","reserved_huge_pages":"unknown","turbo":"off","virtual":"no"})");
}

}  // namespace
}  // namespace hotloop
