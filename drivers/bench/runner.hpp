#pragma once

#include <functional>

#include "drivers/bench/benchmark.hpp"
#include "drivers/bench/ceilings.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/bench/scaling.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/stopwatch.hpp"

namespace hotloop {

// Google Benchmark's own account of the host.
Json google_benchmark_context();

// Times one process's benchmarks, and remembers what later ones are measured against.
class Runner {
 public:
  Runner(const BenchmarkFlags& flags, Group& group,
         Stopwatch stopwatch = seconds_taken<std::function<void()>>)
      : flags_(flags), group_(group), stopwatch_(std::move(stopwatch)) {}

  // Measures those of the experiment's team, and returns them. Null if that has been done.
  Json measure_ceilings(const Experiment& experiment);

  // Has Google Benchmark time the contenders in turn, and checks what they compute. Calls
  // `finished` with each benchmark's rows: its repetitions, then their aggregates. The turns are in
  // random order, so a group of several processes must be given one contender at a time.
  void run(const Experiment& experiment, Workload& workload,
           const std::function<void(Json rows)>& finished);

 private:
  const BenchmarkFlags& flags_;
  Group& group_;
  Stopwatch stopwatch_;
  std::map<std::pair<int, Placement>, Ceilings> ceilings_;
  Scaling scaling_;
};

}  // namespace hotloop
