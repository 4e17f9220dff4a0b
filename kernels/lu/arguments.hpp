// The arguments of a solve by LU's factors, with pivots of any integer type.
#pragma once

#include <algorithm>

#include "core/arguments.hpp"

namespace hotloop::kernels {

template <class Int>
bool are_pivots(const Int* pivots, Index n) {
  return n <= 0 || (pivots != nullptr &&
                    std::all_of(pivots, pivots + n, [n](Int row) { return row >= 1 && row <= n; }));
}

template <class T, class Int>
HOTLOOP_INLINE Index invalid_for_lu_solve(char transpose, const Matrix<const T>& a,
                                          const Int* pivots, const Matrix<T>& b) {
  const Index n = a.rows;
  return first_invalid(is_transposition(transpose), n >= 0, b.cols >= 0, is_array(a.data, n),
                       is_leading_dimension(a.ld, n), b.cols <= 0 || are_pivots(pivots, n),
                       is_array(b.data, n, b.cols), is_leading_dimension(b.ld, n));
}

}  // namespace hotloop::kernels
