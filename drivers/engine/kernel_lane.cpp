#include "drivers/engine/kernel_lane.hpp"

#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// In a longer batch, caches that another's turn has emptied cost too little to count.
constexpr double kLongestBatchToWarm = 4e-3;
// Which pages share a cache's sets decides the time of arrays that nearly fit in it. Up to this
// size, every round draws them anew.
constexpr double kMostBytesRemade = 8 << 20;

}  // namespace

const Workload& Stage::workload_of(const Experiment& experiment) {
  if (!workloads_.contains(&experiment)) {
    if (holds_only_one_) workloads_.clear();
    require_memory(experiment.memory_needed(), "it");
    workloads_.emplace(&experiment, experiment.prepare());
  }
  return *workloads_.at(&experiment);
}

void Stage::vacate(const Experiment& experiment) {
  if (experiment.memory_needed() <= kMostBytesRemade) workloads_.erase(&experiment);
}

KernelLane::KernelLane(const Experiment& of, const Entrant& by, Stage& stage, Patience patience,
                       Reserve* reserve, std::vector<std::string> perf_counters)
    : experiment(of),
      entrant(by),
      player(by, patience, reserve),
      stage_(stage),
      patience_(patience),
      perf_counters_(std::move(perf_counters)) {
  if (of.threads > 1) player.failure = by.team_failure;
}

const Workload* KernelLane::workload() {
  try {
    if (!player.failure) return &stage_.workload_of(experiment);
  } catch (const std::bad_alloc&) {
    player.failure = {"cannot_run", "out of memory"};
  } catch (const std::runtime_error& error) {
    player.failure = {"cannot_run", error.what()};
  }
  return nullptr;
}

void KernelLane::launch() {
  const Workload* shared = player.is_running() ? nullptr : workload();
  if (shared == nullptr) return;
  calls_per_batch_ = shared->calls_per_batch;
  const double flops = experiment.kernel->cost(experiment).flops;
  seconds_allowed_ = patience_.for_batch(flops * static_cast<double>(calls_per_batch_),
                                         experiment.memory_needed());
  const Json configuration{
      {"kernel", experiment.kernel->name},          {"user_problem", experiment.user_problem},
      {"precision", experiment.precision},          {"values", experiment.values},
      {"has_matrix", experiment.matrix != nullptr}, {"array_ids", shared->arrays.ids()}};
  player.launch({{"workload", configuration},
                 {"threads_used", threads_used},
                 {"passed_digests", passed_digests_},
                 {"perf_counters", join(perf_counters_, ",")}},
                binding_of_team(experiment.threads, experiment.placement));
}

bool KernelLane::get_ready() {
  launch();
  if (player.await().is_null()) return false;
  if (!binding.empty()) return true;
  const Json answer = ask({{"trial", true}});
  if (answer.is_null()) return false;
  batch_seconds_ = answer["seconds"];
  threads_used = answer["threads_used"];
  answer["binding"].get_to(binding);
  return true;
}

std::optional<Slice> KernelLane::take(SliceRequest request) {
  request.warms_up = batch_seconds_ < kLongestBatchToWarm;
  const Json answer = ask({{"slice", request}});
  if (answer.is_null()) return std::nullopt;
  Slice slice = answer["slice"];
  const double batches = static_cast<double>(slice.calls) / static_cast<double>(calls_per_batch_);
  batch_seconds_ = std::min(batch_seconds_, slice.length() / batches);
  return slice;
}

void KernelLane::finish() {
  player.finish();
  stage_.vacate(experiment);
}

Json KernelLane::ask(const Json& request) {
  Json answer = player.ask(request, seconds_allowed_);
  if (answer.is_null()) return answer;
  const Json& found = answer["worst"];
  worst.keep_worst({found[0], parse_number<double>(found[1].get<std::string>()).value(), found[2]});
  subnormal_values = std::max<Index>(subnormal_values, answer["subnormal_values"]);
  if (answer.contains("digests")) passed_digests_ = answer["digests"];
  if (worst.passed()) return answer;
  player.failure = {"wrong_answer", worst.describe()};
  player.finish();
  return nullptr;
}

}  // namespace hotloop
