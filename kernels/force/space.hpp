// The part of space that a call's atoms take up, and how to cut it into cells.
#pragma once

#include "force/force.hpp"

namespace hotloop::kernels {

// By the bits, since a study's -ffast-math would let a NaN through, to be used as an index.
HOTLOOP_INLINE bool is_within_reach(double x) {
  return __builtin_bit_cast(std::uint64_t, x) << 1 <=
         __builtin_bit_cast(std::uint64_t, kFarthestCoordinate) << 1;
}

struct Axis {
  double low;
  double extent;
  double period;  // 0 if it is open
  Index cells;

  // The image of a coordinate that is nearest to `near`.
  [[nodiscard]] HOTLOOP_INLINE double image(double x, double near) const {
    if (period == 0 || magnitude(x - near) <= period / 2) return x;
    return x - period * __builtin_nearbyint((x - near) / period);
  }
  [[nodiscard]] HOTLOOP_INLINE double wrapped(double x) const { return image(x, period / 2); }

  [[nodiscard]] HOTLOOP_INLINE Index cell_of(double wrapped) const {
    const double cell = (wrapped - low) * (static_cast<double>(cells) / extent);
    if (cell >= static_cast<double>(cells)) return cells - 1;
    return cell > 0 ? static_cast<Index>(cell) : 0;
  }
  [[nodiscard]] HOTLOOP_INLINE double width() const { return extent / static_cast<double>(cells); }
};

struct Space {
  Axis axes[3];

  // Returns the first atom that is out of reach, counted from 1, or 0.
  template <class T>
  HOTLOOP_INLINE Index measure(const ForceCall<T>& call, double least_extent) {
    double low[3]{kFarthestCoordinate, kFarthestCoordinate, kFarthestCoordinate};
    double high[3]{-kFarthestCoordinate, -kFarthestCoordinate, -kFarthestCoordinate};
    for (Index atom = 0; atom < call.atoms(); ++atom) {
      for (int k = 0; k < 3; ++k) {
        const double x = call.r[3 * atom + k];
        if (!is_within_reach(x)) return atom + 1;
        low[k] = x < low[k] ? x : low[k];
        high[k] = x > high[k] ? x : high[k];
      }
    }
    for (int k = 0; k < 3; ++k) {
      const double period = call.domain.period[k];
      const double extent = high[k] - low[k] > least_extent ? high[k] - low[k] : least_extent;
      axes[k] = period > 0 ? Axis{0, period, period, 1}
                           : Axis{call.atoms() > 0 ? low[k] : 0, extent, 0, 1};
    }
    return 0;
  }

  // Into cells of at least these widths, and wider ones where there would be over `most`.
  HOTLOOP_INLINE void cut(const double (&widths)[3], Index most) {
    const auto cells = [&](int k, Index limit) HOTLOOP_INLINE_LAMBDA {
      const double fitting = axes[k].extent / widths[k];
      return fitting < static_cast<double>(limit) ? max(static_cast<Index>(fitting), 1) : limit;
    };
    // The loop stores nothing. Where it shrank the axes themselves, GCC 12.2 made it endless.
    Index limit = 1 << 20;
    while (cells(0, limit) * cells(1, limit) * cells(2, limit) > most) limit = limit * 3 / 4;
    for (int k = 0; k < 3; ++k) axes[k].cells = cells(k, limit);
  }
};

}  // namespace hotloop::kernels
