// What a node is held to: a promise, its own past, or its fellows.
#pragma once

#include "drivers/check/host.hpp"

namespace hotloop {

// Links vary more than cores do, and one that has lost lanes is at half its rate or less.
inline double link_threshold(double threshold) { return 1 - (1 - threshold) * (1 - threshold); }
inline constexpr double kLatencyFactor = 2;

struct Standard {
  // Promised figures are floors. Measured ones are met within the threshold.
  bool is_promise = false;
  Inventory inventory{};
  std::map<std::string, double>
      rates{};              // by a Rate's name, or by KERNEL/PRECISION for any contender
  double link_latency = 0;  // 0 for any, as elsewhere
  double link_gbyte_per_second = 0;

  // 0 if it has none.
  [[nodiscard]] double rate_for(const std::string& name) const;
};

// Of nodes that have one processor. Only those that are sound enough to be timed set the rates.
Standard typical_of(const std::vector<const Host*>& hosts, double threshold);

// The best figures over its links, which show its own adapter and not the traffic. All 0 if none.
Link best_link(const Host& host);

// Whether its rates mean anything.
bool is_timed(const Host& host);
// Those that lost too much of their time to other work.
Cpus busy_cpus_of(const Host& host);

}  // namespace hotloop
