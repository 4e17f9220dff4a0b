// LU of a square matrix that fits the registers, one entry in each. Rows are swapped by blends,
// since no branch could foresee a pivot. Only a vector can be blended, so every lane holds the
// entry.
#pragma once

#include "dense/tile.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// False, with the matrix as it was, if a pivot is too small for its reciprocal or is NaN.
template <int N, class T>
[[gnu::noinline]] bool factor_tiny_lu(T* a, Index ld, std::int32_t* pivots) {
  Vec<T> x[N][N];
  HOTLOOP_UNROLL
  for (int j = 0; j < N; ++j) {
    HOTLOOP_UNROLL
    for (int i = 0; i < N; ++i) x[i][j] = Vec<T>::broadcast(a[i + j * ld]);
  }
  HOTLOOP_UNROLL
  for (int t = 0; t < N; ++t) {
    Vec<T> largest = x[t][t].abs();
    Vec<T> pivot = x[t][t];
    Vec<T> row = Vec<T>::broadcast(t);
    HOTLOOP_UNROLL
    for (int i = t + 1; i < N; ++i) {
      const auto is_larger = x[i][t].abs().exceeds(largest);
      pivot = pivot.with_mask(is_larger, x[i][t]);
      row = row.with_mask(is_larger, Vec<T>::broadcast(i));
      largest = largest.max(x[i][t].abs());
    }
    if (!(magnitude(pivot.first()) >= kSmallestNormal<T>)) [[unlikely]] {
      return false;
    }
    pivots[t] = static_cast<std::int32_t>(row.first()) + 1;
    const Vec<T> reciprocal = Vec<T>::broadcast(1) / pivot;
    HOTLOOP_UNROLL
    for (int j = 0; j < N; ++j) {
      const Vec<T> displaced = x[t][j];
      HOTLOOP_UNROLL
      for (int i = t + 1; i < N; ++i) {
        const auto is_pivots = row.equals(Vec<T>::broadcast(i));
        x[t][j] = j == t ? pivot : x[t][j].with_mask(is_pivots, x[i][j]);
        x[i][j] = x[i][j].with_mask(is_pivots, displaced);
        if (j == t) x[i][t] = x[i][t] * reciprocal;
      }
      HOTLOOP_UNROLL
      for (int i = t + 1; i < N; ++i) {
        if (j > t) x[i][j] = multiply_subtract(x[i][t], x[t][j], x[i][j]);
      }
    }
  }
  HOTLOOP_UNROLL
  for (int j = 0; j < N; ++j) {
    HOTLOOP_UNROLL
    for (int i = 0; i < N; ++i) a[i + j * ld] = x[i][j].first();
  }
  return true;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
