#include "drivers/engine/player.hpp"

#include <benchmark/benchmark.h>

#include <optional>

#include "drivers/engine/watch.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// Enough to refill the caches and predictors that another's turn has emptied.
constexpr double kWarmUpSeconds = 1e-4;
// Without that, a first call counts only if the pages that it touches for the first time cost
// little. This cost is a high one, as in a virtual machine.
constexpr double kSecondsPerNewPage = 5e-6;
constexpr double kColdShareBorne = 0.01;

using Run = benchmark::BenchmarkReporter::Run;

struct RunKeeper : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    if (!runs.empty()) run = runs.front();
  }

  Run run;
};

// A slice is one iteration to Google Benchmark, since its calls are not known before it ends.
Run run_in_google_benchmark(const std::function<void(benchmark::State&)>& body) {
  // NOLINTNEXTLINE: the registry owns what this allocates
  auto* registered = benchmark::RegisterBenchmark("slice", [&](auto& state) { body(state); });
  registered->UseManualTime()->Iterations(1)->Repetitions(1);
  RunKeeper keeper;
  benchmark::RunSpecifiedBenchmarks(&keeper, ".");
  benchmark::ClearRegisteredBenchmarks();
  return keeper.run;
}

}  // namespace

double Player::try_every_input() {
  seating_.gather();
  restore_next_batch();
  std::optional<ThreadCensus> census;
  if (contender_.is_peer && seating_.size() > 1) census.emplace();
  const double seconds = run_batch().length();
  if (census) threads_used = std::min(census->threads_that_ran(), seating_.size());
  if (!contender_.is_peer) threads_used = hotloop_threads_used();
  check();
  for (Index batch = 1; batch < workload_.distinct_batches && worst.passed(); ++batch) {
    restore_next_batch();
    run_batch();
    check();
  }
  require_usual_path();
  return seconds;
}

Slice Player::time(const SliceRequest& request) {
  seating_.gather();
  for (double warm = 0; request.warms_up && warm < kWarmUpSeconds && worst.passed();) {
    restore_next_batch();
    warm += run_batch().length();
    check();
  }
  const Slice slice = time_once(request);
  return is_cold_ ? time_once(request) : slice;
}

Slice Player::time_once(const SliceRequest& request) {
  Slice slice;
  if (!worst.passed()) return slice;
  const Run run = run_in_google_benchmark([&](benchmark::State& state) {
    while (state.KeepRunning()) time_batches(state, request, slice);
  });
  require_usual_path();
  const auto calls = static_cast<double>(slice.calls);
  slice.seconds = run.real_accumulated_time;
  slice.figures["cpu_time"] = run.cpu_accumulated_time / calls;
  for (const auto& [name, counter] : run.counters) slice.figures[name] = counter.value / calls;
  return slice;
}

void Player::time_batches(benchmark::State& state, const SliceRequest& request, Slice& slice) {
  state.PauseTiming();  // only for cpu_time and counters; real_time is the stopwatch's
  const bool is_first = next_batch_ == 0;
  restore_next_batch();
  const double pages_before = is_first ? pages_touched() : 0;
  const bool on_team = threads_used > 1;
  if (on_team) seating_.wake();
  const Watch watch(on_team);
  instruments_.power.start();
  if (on_team) seating_.wake();  // a large team may have gone to sleep again
  instruments_.counters.start();
  while (true) {
    state.ResumeTiming();
    const Slice batch = run_batch();
    state.PauseTiming();
    state.SetIterationTime(batch.seconds);
    // Of one batch, which keeps the restoring and checking between batches out of them.
    if (slice.calls == 0) {
      for (const auto& [name, count] : instruments_.counters.counts()) {
        slice.figures[name] = count / static_cast<double>(workload_.calls_per_batch);
      }
    }
    slice.seconds += batch.seconds;
    slice.transfer_seconds += batch.transfer_seconds;
    slice.calls += batch.calls;
    if (slice.length() >= request.seconds || slice.calls >= request.calls) break;
    check();
    if (!worst.passed()) break;
    restore_next_batch();
  }
  slice.is_disturbed = watch.saw_disturbance();
  is_cold_ = is_first && kSecondsPerNewPage * (pages_touched() - pages_before) >
                             kColdShareBorne * slice.seconds;
  add_figures(slice);
  check();
  state.ResumeTiming();
}

void Player::add_figures(Slice& slice) {
  const auto calls = static_cast<double>(slice.calls);
  if (contender_.gpu) {
    // What the host's meters say is beside the point.
    slice.figures = {{"transfer_seconds", slice.transfer_seconds / calls},
                     {"copy_gbyte_per_second", contender_.gpu->copy_rate() / 1e9}};
    return;
  }
  const double per_call = slice.seconds / calls;
  if (instruments_.power.obstacle.empty()) {
    slice.figures["joules"] = instruments_.power.watts() * per_call;
  }
  const double clock = cycles_per_second();
  slice.figures["clock_ghz"] = clock / 1e9;
  slice.figures["cycles"] = clock * per_call;
}

void Player::restore_next_batch() {
  workload_.restore(next_batch_++ % workload_.distinct_batches, contender_);
}

Slice Player::run_batch() {
  const double seconds = instruments_.stopwatch([&] { workload_.run(contender_); });
  if (!contender_.gpu) return {workload_.calls_per_batch, seconds};
  const GpuClock::Seconds on_gpu = contender_.gpu->take();
  return {.calls = workload_.calls_per_batch,
          .seconds = on_gpu.kernels,
          .transfer_seconds = on_gpu.transfers};
}

void Player::check() {
  instruments_.after_batch();
  const std::size_t digest = workload_.digest();
  if (!worst.passed() || passed_digests.contains(digest)) return;
  worst.keep_worst(workload_.check());
  subnormal_values = std::max(subnormal_values, workload_.subnormal_values());
  // A peer whose bits differ every time must not fill the memory.
  constexpr Index kMostDigestsPerBatch = 16;
  if (worst.passed() &&
      std::ssize(passed_digests) < kMostDigestsPerBatch * workload_.distinct_batches) {
    passed_digests.insert(digest);
  }
}

void Player::require_usual_path() const {
  if (const char* shortage = contender_.is_peer ? nullptr : hotloop_shortage()) {
    throw Refusal("it could not have its {}, and would be timed on a slower path", shortage);
  }
}

}  // namespace hotloop
