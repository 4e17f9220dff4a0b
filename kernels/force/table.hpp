// CoMD's interpolation. The value is the parabola through three entries. The slope is not its
// derivative, but the line between two central differences. The first and last entries repeat.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// From one entry to the next, as t goes from 0 to 1.
struct Interval {
  double entry;
  double difference;
  double curvature;
  double difference_change;

  [[nodiscard]] HOTLOOP_INLINE double value(double t) const {
    return entry + t * (difference + t * curvature);
  }
  [[nodiscard]] HOTLOOP_INLINE double rise(double t) const {
    return difference + t * difference_change;
  }
};

struct Table {
  const double* entries;
  Index count;
  double inverse_spacing;

  struct Reading {
    double value;
    double slope;
  };

  // For k from 0 to `count`, where the table has become constant.
  [[nodiscard]] HOTLOOP_INLINE Interval interval(Index k) const {
    const double before = entries[max(k - 1, 0)];
    const double own = entries[min(k, count - 1)];
    const double next = entries[min(k + 1, count - 1)];
    const double difference = (next - before) / 2;
    return {own, difference, ((next - own) - (own - before)) / 2,
            (entries[min(k + 2, count - 1)] - own) / 2 - difference};
  }

  [[nodiscard]] HOTLOOP_INLINE Reading at(double x) const {
    const auto end = static_cast<double>(count);
    const double scaled = x * inverse_spacing;
    const double u = scaled > 0 ? (scaled < end ? scaled : end) : 0;
    const auto k = static_cast<Index>(u);
    const double t = u - static_cast<double>(k);
    const Interval piece = interval(k);
    return {piece.value(t), piece.rise(t) * inverse_spacing};
  }
};

}  // namespace hotloop::kernels
