// Made-up nodes, for the tests and the benchmark of `check`'s verdicts.
#pragma once

#include <fmt/format.h>

#include "drivers/check/links.hpp"
#include "validate/random.hpp"

namespace hotloop {

// On two sockets, each a NUMA domain. A core does about 10 GFLOP/s and 1 GB/s, times `speed`.
inline Host generated_host(int number, double speed = 1, int cores = 4) {
  constexpr int kPeriods = 20;
  Random random(number);
  Host host{fmt::format("cn{:04}", number)};
  host.inventory = {
      .processor = "Generated", .memory = 512.0 * (1 << 30), .instruction_set = "avx512"};
  host.settings = {{"bios", "2.3"}, {"kernel", "6.1"}};
  Cpus cpus;
  std::map<int, Seat> seats;
  for (int cpu = 0; cpu < cores; ++cpu) {
    cpus.push_back(cpu);
    seats[cpu] = {2 * cpu / cores, cpu, 2 * cpu / cores, "plain"};
  }
  host.seat(cpus, seats);
  for (int period = 1; period <= kPeriods; ++period) host.times.push_back(period / 4.0);
  speed *= random.uniform(0.96, 1.04);
  for (const char* name :
       {"lu/best/f64/n:448", "cholesky/best/f64/n:448", "gaussian/best/f64/n:448",
        "lu/best/f32/n:448", "cholesky/best/f32/n:448", "gaussian/best/f32/n:448", kMemoryRate}) {
    Rate& rate = host.rates.emplace_back(Rate{name, "avx512", 0, {}, {}});
    const double usual = rate.name == kMemoryRate ? 1 : 10 * speed;
    const auto near = [&](double value) {
      return to_four_digits(value * random.uniform(0.99, 1.01));
    };
    for (int cpu = 0; cpu < cores; ++cpu) rate.by_cpu.push_back(near(usual));
    for (int period = 0; period < kPeriods; ++period) rate.over_time.push_back(near(usual * cores));
  }
  host.add_up();
  return host;
}

inline std::vector<Host> generated_hosts(int count, int cores = 4) {
  std::vector<Host> hosts;
  for (int number = 1; number <= count; ++number) hosts.push_back(generated_host(number, 1, cores));
  return hosts;
}

// `share(a, b)` is the part of the full speed that there is between the hosts at those places.
inline void generate_links(std::vector<Host>& hosts, const auto& share) {
  for (const std::vector<int>& partners : plan_links(static_cast<int>(hosts.size()))) {
    for (int node = 0; node < std::ssize(hosts); ++node) {
      const int other = partners[node];
      if (other != node)
        hosts[node].links.push_back({hosts[other].host, 1.5e-6, 24 * share(node, other)});
    }
  }
}

}  // namespace hotloop
