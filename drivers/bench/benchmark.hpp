#pragma once

#include <functional>
#include <set>

#include "drivers/bench/experiment.hpp"
#include "drivers/bench/group.hpp"

namespace benchmark {
class State;
}

namespace hotloop {

// Gives the seconds that some work takes.
using Stopwatch = std::function<double(const std::function<void()>&)>;

// One contender in one experiment, and what has been learnt about it.
class Benchmark {
 public:
  Benchmark(const Experiment& experiment, const Contender& timed, Workload& workload,
            Stopwatch stopwatch, Group& group);

  // One repetition, or one of Google Benchmark's attempts to find its length.
  void measure(benchmark::State& state);

  // After the last repetition: keeps the load on for those of the group who have more.
  void keep_company();

  const Contender& contender;
  Measure worst;
  std::vector<Cpus> binding;
  int threads_used = 1;
  Index subnormal_values = 0;

 private:
  void restore_next_batch();
  void run_untimed();
  void check();

  const Experiment& experiment_;
  Workload& workload_;
  Stopwatch stopwatch_;
  Group& group_;
  Index next_batch_ = 0;
  std::set<std::size_t> checked_digests_;
};

}  // namespace hotloop
