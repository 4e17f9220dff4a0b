#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Through integer registers, of which processors can store more per cycle.
template <class T>
HOTLOOP_INLINE void swap_entries(T* x, T* y) {
  std::uint64_t x_bits = 0;
  std::uint64_t y_bits = 0;
  __builtin_memcpy(&x_bits, x, sizeof(T));
  __builtin_memcpy(&y_bits, y, sizeof(T));
  __builtin_memcpy(x, &y_bits, sizeof(T));
  __builtin_memcpy(y, &x_bits, sizeof(T));
}

// Swaps each row i of `rows` with row pivots[i] - 1, in the given order. It takes a few columns at
// a time, which stay in L1 until all their swaps are done.
template <Direction Order = Direction::forward, class T, class Int>
HOTLOOP_INLINE void swap_rows(Matrix<T> a, const Int* pivots, Range rows) {
  const Index count = rows.size();
  const auto swap_in = [&]<int Columns>(T* column) HOTLOOP_INLINE_LAMBDA {
    for (Index step = 0; step < count; ++step) {
      const Index i = Order == Direction::forward ? rows.begin + step : rows.end - 1 - step;
      const Index other = pivots[i] - 1;
      // The next columns' rows, in order, which the hardware cannot guess from scattered swaps.
      __builtin_prefetch(column + (Columns + step % Columns) * a.ld + i);
      HOTLOOP_UNROLL
      for (int c = 0; c < Columns; ++c) {
        swap_entries(column + c * a.ld + i, column + c * a.ld + other);
      }
    }
  };
  Index j = 0;
  for (; j + 4 <= a.cols; j += 4) swap_in.template operator()<4>(a.at(0, j));
  for (; j < a.cols; ++j) swap_in.template operator()<1>(a.at(0, j));
}

}  // namespace hotloop::kernels
