// The flags of `check`, for `hotloop` and `hotloop-mpi` alike.
#pragma once

#include "drivers/bench/plan.hpp"
#include "drivers/bench/yardstick.hpp"
#include "drivers/support/command_line.hpp"

namespace hotloop {

struct CheckRequest {
  static constexpr double kUsualSeconds = 5;

  BenchRequest bench;  // what to run, and under which label
  double seconds = kUsualSeconds;
  double memory_share = 0;
  std::int64_t seed = 1;
  double slow_threshold = kDefaultSlowThreshold;
  std::string expect;
  std::string out;
  std::string drain_list;
  std::string prometheus;
  bool json = false;
};

void declare(Flags& flags, CheckRequest& request);

// Such as "5 s", "12 min" and "2.5 h".
std::string format_duration(double seconds);

}  // namespace hotloop
