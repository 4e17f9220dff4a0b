// The worker's side of timing: one contender on one workload. It checks every batch that it runs.
#pragma once

#include <functional>
#include <set>

#include "drivers/engine/meters.hpp"
#include "drivers/engine/seating.hpp"
#include "drivers/engine/slice.hpp"
#include "drivers/support/stopwatch.hpp"
#include "validate/workload.hpp"

namespace benchmark {
class State;
}

namespace hotloop {

// Must outlast the process's players, and come before any of its threads.
struct Instruments {
  Counters counters;
  PowerMeter power{};
  // Gives the seconds that some work takes.
  std::function<double(const std::function<void()>&)> stopwatch =
      seconds_taken<std::function<void()>>;
  std::function<void()> after_batch = [] {};
};

class Player {
 public:
  Player(const Contender& contender, Workload& workload, const Seating& seating,
         Instruments& instruments)
      : contender_(contender), workload_(workload), seating_(seating), instruments_(instruments) {}

  // Runs every input once, untimed, and finds `threads_used`. Returns the seconds of a batch.
  double try_every_input();

  // Has Google Benchmark time one. It means nothing unless `worst` has passed.
  Slice time(const SliceRequest& request);

  int threads_used = 1;
  Measure worst;
  Index subnormal_values = 0;
  // An output with the very bits of one that has passed needs no second look.
  std::set<std::size_t> passed_digests;

 private:
  void restore_next_batch();
  Slice run_batch();
  void add_figures(Slice& slice);
  void check();
  Slice time_once(const SliceRequest& request);
  void time_batches(benchmark::State& state, const SliceRequest& request, Slice& slice);
  void require_usual_path() const;

  const Contender& contender_;
  Workload& workload_;
  const Seating& seating_;
  Instruments& instruments_;
  Index next_batch_ = 0;
  bool is_cold_ = false;  // the last slice was slowed by what its process did for the first time
};

}  // namespace hotloop
