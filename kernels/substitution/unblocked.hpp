// The textbook's loops. They are the reference variant, and the tuned variants fall back on them
// for a pivot whose reciprocal would overflow.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Whether a substitution's matrix is the transpose of the stored triangle.
HOTLOOP_INLINE bool is_transposed(Direction direction, Triangle triangle) {
  return (direction == Direction::forward) != (triangle == Triangle::lower);
}

// Each unknown loses one term at a time, in the order that the others were found, and is then
// divided by the diagonal. Both forms give the same bits; each runs down the stored columns.
template <Direction D, class T>
HOTLOOP_INLINE Index substitute_unblocked(Triangle triangle, Diagonal diagonal, Matrix<const T> a,
                                          Matrix<T> b) {
  const Index n = a.rows;
  const auto row = [n](Index step) HOTLOOP_INLINE_LAMBDA {
    return D == Direction::forward ? step : n - 1 - step;
  };
  const bool transposed = is_transposed(D, triangle);
  Index first_zero = 0;
  for (Index rhs = 0; rhs < b.cols; ++rhs) {
    T* x = b.at(0, rhs);
    for (Index step = 0; step < n; ++step) {
      const Index i = row(step);
      T unknown = x[i];
      if (transposed) {
        for (Index earlier = 0; earlier < step; ++earlier) {
          unknown -= a(row(earlier), i) * x[row(earlier)];
        }
      }
      if (diagonal == Diagonal::stored) {
        if (a(i, i) == 0 && (first_zero == 0 || i < first_zero)) first_zero = i + 1;
        unknown /= a(i, i);
      }
      x[i] = unknown;
      if (!transposed) {
        const Range later = D == Direction::forward ? Range{i + 1, n} : Range{0, i};
        for (Index k = later.begin; k < later.end; ++k) x[k] -= a(k, i) * unknown;
      }
    }
  }
  return first_zero;
}

}  // namespace hotloop::kernels
