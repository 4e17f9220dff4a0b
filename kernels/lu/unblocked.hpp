// The textbook's loops. They are the reference variant, and the tuned variants fall back on them
// without a workspace.
#pragma once

#include "core/basics.hpp"
#include "lu/row_swaps.hpp"

namespace hotloop::kernels {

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

}  // namespace hotloop::kernels
