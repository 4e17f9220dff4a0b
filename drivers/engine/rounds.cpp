#include "drivers/engine/rounds.hpp"

#include <unistd.h>

#include <random>

namespace hotloop {
namespace {

void warm_up(Lane* lane, double seconds) {
  while (seconds > 0 && lane != nullptr && lane->get_ready()) {
    if (const std::optional<Slice> slice = lane->take({})) seconds -= slice->length();
  }
}

void run_round_by_slices(const std::vector<Lane*>& lanes, const Rounds& rounds, Random& random) {
  for (Lane* lane : lanes) lane->launch();
  for (Lane* lane : lanes) warm_up(lane, rounds.warm_up_seconds);
  for (int repetition = 0; repetition < rounds.repetitions; ++repetition) {
    take_turns(lanes, rounds.length, rounds.in_random_order ? &random : nullptr);
  }
  for (Lane* lane : lanes) lane->release();
  for (Lane* lane : lanes) lane->finish();
}

void run_round_by_lanes(const std::vector<Lane*>& lanes, const Rounds& rounds, Group& group) {
  for (Lane* lane : lanes) {
    warm_up(lane, rounds.warm_up_seconds);
    for (int repetition = 0; repetition < rounds.repetitions; ++repetition) {
      take_long_turn(lane, rounds.length, group);
    }
    if (lane != nullptr) lane->finish();
  }
}

// For those of the group who have more to time.
void keep_company(const std::vector<Lane*>& lanes, Group& group) {
  const auto found = std::ranges::find_if(lanes, [](Lane* lane) { return lane != nullptr; });
  Lane* lane = found == lanes.end() ? nullptr : *found;
  group.keep_company([&] {
    if (lane == nullptr || !lane->get_ready() || !lane->take({})) usleep(1000);
  });
  if (lane != nullptr) lane->finish();
}

}  // namespace

void run_rounds(const std::vector<Lane*>& lanes, const Rounds& rounds, Group& group,
                bool one_at_a_time) {
  if (&group != &alone() || one_at_a_time) {
    for (int round = 0; round < rounds.count; ++round) run_round_by_lanes(lanes, rounds, group);
    keep_company(lanes, group);
    return;
  }
  std::vector<Lane*> present = lanes;
  std::erase(present, nullptr);
  Random random(std::random_device{}());
  for (int round = 0; round < rounds.count; ++round) run_round_by_slices(present, rounds, random);
}

}  // namespace hotloop
