// One benchmark while it is timed: a contender in an experiment, and what has been learnt about it.
#pragma once

#include "drivers/engine/experiment.hpp"
#include "drivers/engine/remote_player.hpp"
#include "drivers/engine/turns.hpp"

namespace hotloop {

// The arrays of experiments, which this process makes and their contenders' workers share.
class Stage {
 public:
  // If memory is short, it holds one experiment's at a time.
  explicit Stage(bool holds_only_one = false) : holds_only_one_(holds_only_one) {}

  const Workload& workload_of(const Experiment& experiment);
  // No worker has them any longer.
  void vacate(const Experiment& experiment);

 private:
  bool holds_only_one_;
  std::map<const Experiment*, std::unique_ptr<Workload>> workloads_;
};

class KernelLane : public Lane {
 public:
  KernelLane(const Experiment& of, const Entrant& by, Stage& stage, Patience patience,
             Reserve* reserve = nullptr, std::vector<std::string> perf_counters = {});

  // Null if it cannot be had, which is then the failure.
  const Workload* workload();

  void launch() override;
  bool get_ready() override;
  std::optional<Slice> take(SliceRequest request) override;
  void release() override { player.release(); }
  void finish() override;

  const Experiment& experiment;
  const Entrant& entrant;
  RemotePlayer player;
  Measure worst;
  Index subnormal_values = 0;
  int threads_used = 1;
  std::vector<Cpus> binding;  // empty until its trial

 private:
  Json ask(const Json& request);

  Stage& stage_;
  Patience patience_;
  std::vector<std::string> perf_counters_;
  double seconds_allowed_ = 0;
  Index calls_per_batch_ = 1;
  Json passed_digests_ = Json::array();
  double batch_seconds_ = 0;
};

}  // namespace hotloop
