// The rate of a core, from short laps of one kernel.
#pragma once

#include <algorithm>
#include <vector>

namespace hotloop {

struct Lap {
  double rate = 0;
  double width = 0;  // the least core_width() within it, or 0 if that was not watched
};

// Only those in which the core was least shared count. Whatever else disturbs a lap unseen slows
// it, so the upper quartile stands for them. All is 0 if there are none.
inline Lap typical_lap(std::vector<Lap> laps) {
  constexpr double kAsWide = 0.92;
  if (laps.empty()) return {};
  const double widest = std::ranges::max(laps, {}, &Lap::width).width;
  std::erase_if(laps, [&](const Lap& lap) { return lap.width < kAsWide * widest; });
  std::ranges::sort(laps, {}, &Lap::rate);
  return laps[laps.size() * 3 / 4];
}

}  // namespace hotloop
