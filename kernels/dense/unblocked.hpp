// The textbook's loops. They are the reference variant, and the tuned variants fall back on them
// without a workspace, and for inputs that their blocked forms cannot take.
#pragma once

#include "core/basics.hpp"
#include "dense/row_swaps.hpp"

namespace hotloop::kernels {

// PolyBench's order of work: L row by row, with one term subtracted at a time.
template <class Entry>
HOTLOOP_INLINE Index cholesky_unblocked(Index n, const Entry& l) {
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < i; ++j) {
      for (Index k = 0; k < j; ++k) l(i, j) -= l(i, k) * l(j, k);
      l(i, j) /= l(j, j);
    }
    for (Index k = 0; k < i; ++k) l(i, i) -= l(i, k) * l(i, k);
    if (!(l(i, i) > 0)) return i + 1;
    l(i, i) = square_root(l(i, i));
  }
  return 0;
}

// Turns column t below the diagonal into multipliers, and eliminates it from the later columns.
template <class T>
HOTLOOP_INLINE void eliminate_column(Matrix<T> a, Index t) {
  for (Index i = t + 1; i < a.rows; ++i) a(i, t) = a(i, t) / a(t, t);
  for (Index j = t + 1; j < a.cols; ++j) {
    const T above = a(t, j);
    for (Index i = t + 1; i < a.rows; ++i) a(i, j) -= a(i, t) * above;
  }
}

// LU of a matrix with no more columns than rows. Without `pivots`, no rows are swapped.
template <class T>
HOTLOOP_INLINE Index factor_unblocked(Matrix<T> a, std::int32_t* pivots) {
  Index first_zero = 0;
  for (Index t = 0; t < a.cols; ++t) {
    if (pivots != nullptr) {
      Index largest = t;
      for (Index i = t + 1; i < a.rows; ++i) {
        if (magnitude(a(i, t)) > magnitude(a(largest, t))) largest = i;
      }
      pivots[t] = static_cast<std::int32_t>(largest + 1);
      swap_rows(a, pivots, {t, t + 1});
    }
    if (a(t, t) != 0) {
      eliminate_column(a, t);
    } else if (first_zero == 0) {
      first_zero = t + 1;
    }
  }
  return first_zero;
}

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
