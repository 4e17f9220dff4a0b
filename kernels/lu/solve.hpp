#pragma once

#include "lu/row_swaps.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels {

// Overwrites B with the X of A X = B, or of A^T X = B, given A's factors.
template <class Variant, class T>
HOTLOOP_INLINE Index solve_by_lu(bool is_transposed, const Matrix<const T>& factors,
                                 const std::int32_t* pivots, const Matrix<T>& b) {
  const Factor<T> l{Triangle::lower, Diagonal::unit, factors};
  const Factor<T> u{Triangle::upper, Diagonal::stored, factors};
  if (!is_transposed) {
    swap_rows(b, pivots, {0, b.rows});
    return substitute_twice<Variant>(l, u, b);
  }
  const Index status = substitute_twice<Variant>(u, l, b);
  swap_rows<Direction::back>(b, pivots, {0, b.rows});
  return status;
}

}  // namespace hotloop::kernels
