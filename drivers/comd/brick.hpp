// A rank's part of the periodic domain.
#pragma once

#include <array>

#include "validate/array.hpp"

namespace hotloop::comd {

using Triple = std::array<double, 3>;
using Place = std::array<Index, 3>;

struct Brick {
  Triple domain;
  Place grid;   // of ranks
  Place place;  // this one's

  Brick(const Triple& lengths, const Place& ranks, Index rank)
      : domain(lengths),
        grid(ranks),
        place{rank % ranks[0], rank / ranks[0] % ranks[1], rank / ranks[0] / ranks[1]} {}

  [[nodiscard]] bool is_shared(int k) const { return grid[k] > 1; }
  [[nodiscard]] double width(int k) const { return domain[k] / static_cast<double>(grid[k]); }
  [[nodiscard]] double low(int k) const { return static_cast<double>(place[k]) * width(k); }
  [[nodiscard]] double high(int k) const {
    return place[k] + 1 == grid[k] ? domain[k] : static_cast<double>(place[k] + 1) * width(k);
  }

  // The rank that is so many bricks away.
  [[nodiscard]] int rank_at(const Place& steps) const {
    Index rank = 0;
    for (int k = 2; k >= 0; --k) rank = rank * grid[k] + (place[k] + steps[k] + grid[k]) % grid[k];
    return static_cast<int>(rank);
  }
  // What a coordinate gains on its way to the brick one `step` away.
  [[nodiscard]] double shift(int k, Index step) const {
    const Index next = place[k] + step;
    return next < 0 ? domain[k] : next == grid[k] ? -domain[k] : 0;
  }
};

inline Place along(int k, Index step) {
  return {k == 0 ? step : 0, k == 1 ? step : 0, k == 2 ? step : 0};
}

}  // namespace hotloop::comd
