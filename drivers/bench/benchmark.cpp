#include "drivers/bench/benchmark.hpp"

#include <benchmark/benchmark.h>

#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {

Benchmark::Benchmark(const Experiment& experiment, const Contender& timed, Workload& workload,
                     Stopwatch stopwatch, Group& group)
    : contender(timed),
      experiment_(experiment),
      workload_(workload),
      stopwatch_(std::move(stopwatch)),
      group_(group) {}

void Benchmark::measure(benchmark::State& state) {
  binding = bind_team(experiment_.threads, experiment_.placement, contender.is_peer);
  contender.activate(experiment_.threads);

  // Before the first timing, every input is run and checked. That also warms up the code.
  const Index untried = checked_digests_.empty() ? workload_.distinct_batches : 0;
  for (Index batch = 0; batch < untried && worst.passed(); ++batch) {
    workload_.restore(batch, contender);
    workload_.run(contender);
    check();
  }

  hotloop_threads_used();
  hotloop_shortage();
  const std::function<void()> run = [&] { workload_.run(contender); };
  const auto time_batches = [&] {
    while (state.KeepRunningBatch(workload_.calls_per_batch)) {
      state.PauseTiming();  // only for cpu_time; real_time is the stopwatch's
      restore_next_batch();
      state.ResumeTiming();
      state.SetIterationTime(stopwatch_(run));
    }
  };
  if (worst.passed()) {
    group_.together([&] { run_untimed(); }, time_batches);
    threads_used = hotloop_threads_used();
    if (const char* shortage = hotloop_shortage()) {
      throw Refusal("{} could not have its {}, and would be timed on a slower path",
                    experiment_.name(contender), shortage);
    }
    check();
  }
  if (!worst.passed()) state.SkipWithError(worst.describe().c_str());  // NOLINT: 1.7 needs c_str()
}

void Benchmark::keep_company() {
  group_.keep_company([&] { run_untimed(); });
}

void Benchmark::restore_next_batch() {
  workload_.restore(next_batch_++ % workload_.distinct_batches, contender);
}

void Benchmark::run_untimed() {
  restore_next_batch();
  workload_.run(contender);
}

// An output with the very bits of one that has passed needs no second look.
void Benchmark::check() {
  if (!checked_digests_.insert(workload_.digest()).second) return;
  worst.keep_worst(workload_.check());
  subnormal_values = std::max(subnormal_values, workload_.subnormal_values());
}

}  // namespace hotloop
