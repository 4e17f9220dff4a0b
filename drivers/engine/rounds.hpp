// A round is one fresh process for every lane, and their repetitions.
#pragma once

#include "drivers/engine/turns.hpp"

namespace hotloop {

struct Rounds {
  int count = 1;
  int repetitions = 1;  // in each
  Length length{};
  double warm_up_seconds = 0;  // of each process, before its first repetition
  bool in_random_order = true;
};

// The lanes take turns slice by slice. If only `one_at_a_time` can have a process, or other
// processes of the `group` must meet the same load, a turn is a whole repetition. Then a null lane
// sits out what the others of the group do in its place.
void run_rounds(const std::vector<Lane*>& lanes, const Rounds& rounds, Group& group,
                bool one_at_a_time = false);

}  // namespace hotloop
