// The arguments of a solve by LU's factors, with pivots of any integer type.
#pragma once

#include <type_traits>

#include "core/arguments.hpp"

namespace hotloop::kernels {

template <class Int>
bool are_pivots(const Int* pivots, Index n, Index matrices = 1) {
  if (n <= 0 || matrices <= 0) return true;
  if (pivots == nullptr) return false;
  // With no early exit, so that it vectorizes.
  using Unsigned = std::make_unsigned_t<Int>;
  const auto last = static_cast<Unsigned>(n - 1);
  Unsigned signs = 0;
  for (Index i = 0; i < n * matrices; ++i) {
    const Unsigned row = static_cast<Unsigned>(pivots[i]) - 1;
    signs |= row | (last - row);
  }
  return static_cast<Int>(signs) >= 0;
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
