#include "drivers/engine/team_trial.hpp"

#include <cmath>

#include "drivers/engine/kernel_lane.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// Each kernel that it offers, at `step` of its default sizes from the middle on, and then doubled.
std::vector<Experiment> trials_at(int step, const Entrant& peer, int threads) {
  std::vector<Experiment> trials;
  for (const Kernel& kernel : catalogue()) {
    const char* precision = peer.offers.contains({kernel.name, "f64"}) ? "f64" : "f32";
    if (!peer.offers.contains({kernel.name, precision})) continue;
    // The threads of our loop around its single calls are not its own.
    if (kernel.name.ends_with("_batch") && peer.modules.empty() && !peer.is_mkl_compact) continue;
    Experiment trial{{&kernel, precision, {}}, threads};
    for (const Parameter& one : kernel.parameters) trial.values.push_back(one.defaults.front());
    const std::vector<Index>& sizes = kernel.parameters.front().defaults;
    trial.values[0] = step == 0 ? sizes[sizes.size() / 2] : sizes.back() << (step - 1);
    if (trial.memory_needed() <= available_memory() / 2) trials.push_back(trial);
  }
  return trials;
}

}  // namespace

void try_team(Entrant& peer, int threads, Patience patience) {
  // The largest default size has work for four threads, and each doubling for four times as many.
  const int steps = std::max(static_cast<int>(std::ceil(std::log2(threads) / 2)), 1) + 1;
  int most = 1;
  for (int step = 0; step < steps && (step < 2 || most > 1); ++step) {
    for (const Experiment& trial : trials_at(step, peer, threads)) {
      Stage stage;
      KernelLane lane(trial, peer, stage, patience);
      lane.get_ready();
      lane.finish();
      if (const std::optional<Failure>& failure = lane.player.failure) {
        peer.team_failure = {failure->kind, fmt::format("in a trial of its team, on {}: {}",
                                                        trial.name(peer), failure->message)};
        return;
      }
      most = std::max(most, lane.threads_used);
      if (most == threads) return;
    }
  }
  peer.most_threads = most;
}

}  // namespace hotloop
