// Left-looking Cholesky in place, unrolled for one order. It needs no workspace.
#pragma once

#include "dense/tile.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Goes on from column `first`, with no reciprocal that could overflow.
template <class T, class AnyWindow>
[[gnu::noinline, gnu::cold]] Index finish_by_division(AnyWindow a, Index n, Index first) {
  for (Index j = first; j < n; ++j) {
    for (Index i = j; i < n; ++i) {
      T sum = *a.at(i, j);
      for (Index k = 0; k < j; ++k) sum = multiply_subtract(*a.at(i, k), *a.at(j, k), sum);
      if (i == j && !(sum > 0)) return j + 1;
      *a.at(i, j) = i == j ? square_root(sum) : sum / *a.at(j, j);
    }
  }
  return 0;
}

// The chain from one pivot to the next sets the time. It passes only a division, since a pivot
// takes the column before it unscaled, as in L D L^T.
template <int N, class T, class AnyWindow>
[[gnu::noinline]] Index factor_tiny(AnyWindow a) {
  T row[N];  // of L, up to the diagonal
  T pivot = *a.at(0, 0);
  HOTLOOP_UNROLL
  for (int j = 0; j < N; ++j) {
    if (!(pivot >= kSmallestNormal<T> && pivot <= 1 / kSmallestNormal<T>)) [[unlikely]] {
      return finish_by_division<T>(a, N, j);
    }
    const T inverse = 1 / pivot;
    const T inverse_root = (*a.at(j, j) = square_root(pivot)) * inverse;
    T next_row[N];
    HOTLOOP_UNROLL
    for (int i = j + 1; i < N; ++i) {
      T sum = *a.at(i, j);
      if (i == j + 1) pivot = *a.at(i, i);
      HOTLOOP_UNROLL
      for (int k = 0; k < j; ++k) {
        const T entry = *a.at(i, k);
        sum = multiply_subtract(entry, row[k], sum);
        if (i == j + 1) pivot = multiply_subtract(next_row[k] = entry, entry, pivot);
      }
      if (i == j + 1) {
        pivot = multiply_subtract(sum * inverse, sum, pivot);
        next_row[j] = sum * inverse_root;
      }
      *a.at(i, j) = sum * inverse_root;
    }
    if (j + 1 == N) break;
    HOTLOOP_UNROLL
    for (int k = 0; k <= j; ++k) row[k] = next_row[k];
  }
  return 0;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
