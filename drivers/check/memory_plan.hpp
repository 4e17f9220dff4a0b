#pragma once

#include <functional>
#include <vector>

#include "drivers/machine/seats.hpp"

namespace hotloop {

struct MemoryPart {
  double bytes = 0;
  int domain = 0;
};

// What each CPU tests: `share` of the `room`, as far as its domain has that, and at least enough
// that the caches do not count. Refuses if the room is too small for that.
std::vector<MemoryPart> plan_memory(const std::vector<Seat>& seats, double room, double share,
                                    const std::function<double(int domain)>& room_in);

}  // namespace hotloop
