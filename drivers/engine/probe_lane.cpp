#include "drivers/engine/probe_lane.hpp"

#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {

Prober::Prober(int team_size, Placement team_placement, Patience given, Reserve* reserve)
    : threads(team_size),
      placement(team_placement),
      patience(given),
      player({"the ceilings"}, given, reserve) {}

void Prober::require_success() const {
  if (player.failure) throw Refusal("the ceilings cannot be measured: {}", player.failure->message);
}

void ProbeLane::launch() {
  if (prober_.player.failure || prober_.player.is_running()) return;
  prober_.player.launch({{"probes", true}}, binding_of_team(prober_.threads, prober_.placement));
}

bool ProbeLane::get_ready() {
  launch();
  const double seconds = prober_.patience.for_batch(0, probe_.value("bytes", 0.0));
  return !prober_.player.ask({{"probe", probe_}}, seconds).is_null();
}

std::optional<Slice> ProbeLane::take(SliceRequest request) {
  const double seconds = prober_.patience.for_batch(0, probe_.value("bytes", 0.0));
  const Json answer = prober_.player.ask({{"probe", probe_}, {"slice", request}}, seconds);
  return answer.is_null() ? std::nullopt : std::optional(answer["slice"].get<Slice>());
}

}  // namespace hotloop
