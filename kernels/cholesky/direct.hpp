// Left-looking Cholesky by tile columns, for a matrix or diagonal block that fits in cache.
// Each entry of A is read once and written once; all products read the packed copy of L.
#pragma once

#include "dense/solve.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Factors the Size x Size block at (j, j), to which `update` is still to be added.
//
// Small matrices are bound by the chain from one pivot to the next. Eliminating with
// s(i, c) / pivot, as LDL^T does, takes the square roots off that chain.
template <int Size, class T, class AnyWindow>
HOTLOOP_INLINE Index factor_diagonal_block(AnyWindow a, Index j, Packed<T> update,
                                           DiagonalBlock<T>& l) {
  T s[Size][Size];
  HOTLOOP_UNROLL
  for (int c = 0; c < Size; ++c) {
    HOTLOOP_UNROLL
    for (int i = c; i < Size; ++i) s[i][c] = *a.at(j + i, j + c) + *update.at(i, c);
  }
  HOTLOOP_UNROLL
  for (int c = 0; c < Size; ++c) {
    const T pivot = s[c][c];
    const T root = square_root(pivot);
    T inverse = 1 / pivot;
    T inverse_root = root * inverse;
    // Beyond these bounds the pivot's reciprocal overflows or loses digits. The root's cannot.
    if (!(pivot >= kSmallestNormal<T> && pivot <= 1 / kSmallestNormal<T>)) [[unlikely]] {
      if (!(pivot > 0)) return j + c + 1;
      HOTLOOP_UNROLL
      for (int i = c + 1; i < Size; ++i) s[i][c] /= root;
      l.entry[c][c] = 1 / root;
      inverse = inverse_root = 1;
    } else {
      l.entry[c][c] = inverse_root;
    }
    *a.at(j + c, j + c) = root;
    HOTLOOP_UNROLL
    for (int i = c + 1; i < Size; ++i) {
      const T multiplier = s[i][c] * inverse;
      HOTLOOP_UNROLL
      for (int k = c + 1; k <= i; ++k) s[i][k] = multiply_subtract(multiplier, s[k][c], s[i][k]);
      *a.at(j + i, j + c) = l.entry[i][c] = s[i][c] * inverse_root;
    }
  }
  return 0;
}

template <class T, class AnyWindow>
Index factor_direct(AnyWindow a, Index n, PackedTriangle<T> l) {
  constexpr int kVectors = kGrain<T> / kWidth<T>;
  constexpr Index kSliver = kTileColumns * kWidth<T>;
  for (Index j = 0; j < n; j += kTileColumns) {
    const Index top = j & -kWidth<T>;
    const auto tile = negated_product<kVectors>(l.entries.from(top), l.entries.from(j), j);
    alignas(kCacheLine) T slivers[kVectors * kSliver];
    HOTLOOP_UNROLL
    for (int v = 0; v < kVectors; ++v) store_packed(slivers + v * kSliver, tile.rows[v]);

    const Index failed = with_constant<kTileColumns>(n - j, [&]<int Size>() HOTLOOP_INLINE_LAMBDA {
      return factor_diagonal_block<Size>(a, j, Packed<T>{slivers + j - top, kSliver}, l.block(j));
    });
    if (failed != 0) return failed;

    // These tiles' products do not depend on the block above, so they run in its shadow.
    solve_tile_column<Diagonal::stored>(a, {j + kTileColumns, n}, j, l, l.entries);
  }
  return 0;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
