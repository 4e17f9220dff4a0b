// A ceiling's probe while it is timed.
#pragma once

#include "drivers/engine/remote_player.hpp"
#include "drivers/engine/turns.hpp"

namespace hotloop {

// The worker that runs one team's probes.
struct Prober {
  Prober(int team_size, Placement team_placement, Patience given, Reserve* reserve = nullptr);

  void require_success() const;

  int threads;
  Placement placement;
  Patience patience;
  RemotePlayer player;
};

// A call of its slices is one flop, or one byte moved.
class ProbeLane : public Lane {
 public:
  ProbeLane(Prober& prober, Json probe) : prober_(prober), probe_(std::move(probe)) {}

  void launch() override;
  bool get_ready() override;
  std::optional<Slice> take(SliceRequest request) override;
  void release() override { prober_.player.release(); }
  void finish() override { prober_.player.finish(); }

 private:
  Prober& prober_;
  Json probe_;
};

}  // namespace hotloop
