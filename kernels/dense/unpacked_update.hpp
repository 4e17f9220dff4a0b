// C -= left right^T, where `left` is read in place: for so few columns of C, packing it would take
// as long as the product.
#pragma once

#include "dense/window.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// One tile of `Columns` columns. It can leave the tile's rows of `left` in `copy`, with no gaps.
template <int Columns, bool Copies = false, class T>
[[gnu::noinline]] void update_unpacked_tile(Window<T> c, Window<const T> left,
                                            const Packed<T>& packed, Index depth,
                                            T* copy = nullptr) {
  const Packed<T> right = packed;
  Vec<T> sums[Columns][kTileVectors];
  HOTLOOP_UNROLL
  for (int j = 0; j < Columns; ++j) {
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) sums[j][v] = Vec<T>::load(c.at(v * kWidth<T>, j));
    __builtin_prefetch(c.at(kWidth<T>, j + kTileColumns));
    __builtin_prefetch(c.at(kTileRows<T> - 1, j + kTileColumns));
  }
  const auto step = [&](Index k) HOTLOOP_INLINE_LAMBDA {
    Vec<T> column[kTileVectors];
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) {
      column[v] = Vec<T>::load(left.at(v * kWidth<T>, k));
      if constexpr (Copies) column[v].store(copy + k * kTileRows<T> + v * kWidth<T>);
    }
    HOTLOOP_UNROLL
    for (int j = 0; j < Columns; ++j) {
      const Vec<T> factor = Vec<T>::broadcast(*right.at(j, k));
      HOTLOOP_UNROLL
      for (int v = 0; v < kTileVectors; ++v) sums[j][v].subtract_multiple(column[v], factor);
    }
  };
  if (depth % 2 != 0) step(0);
  for (Index k = depth % 2; k < depth; k += 2) {
    step(k);
    step(k + 1);
  }
  HOTLOOP_UNROLL
  for (int j = 0; j < Columns; ++j) {
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) sums[j][v].store(c.at(v * kWidth<T>, j));
  }
}

// Fewer rows than a tile has, a vector at a time.
template <class T>
[[gnu::noinline]] void update_unpacked_edge(Window<T> c, Range rows, Index cols,
                                            Window<const T> left, Packed<T> right, Index depth) {
  for (Index j = 0; j < cols; j += kTileColumns) {
    const Packed<T> factors = right.from(j);
    for (Index i = rows.begin; i < rows.end; i += kWidth<T>) {
      TileRow<T> sums;
      c.load(i, j, rows, sums, min(cols - j, kTileColumns));
      for (Index k = 0; k < depth; ++k) {
        const Vec<T> column = Vec<T>::load(left.at(i, k), lanes_within<T>(rows, i));
        HOTLOOP_UNROLL
        for (int s = 0; s < kTileColumns; ++s) {
          sums[s].subtract_multiple(column, Vec<T>::broadcast(*factors.at(s, k)));
        }
      }
      c.store(i, j, rows, sums, min(cols - j, kTileColumns));
    }
  }
}

// `copy` has room for `depth` columns of a tile's rows. In the matrix they would not stay in L1, if
// its columns lie a power of two apart.
template <class T>
void update_unpacked(Window<T> c, Range rows, Index cols, Window<const T> left, Packed<T> right,
                     Index depth, T* copy) {
  Index i = rows.begin;
  for (; i + kTileRows<T> <= rows.end; i += kTileRows<T>) {
    Window<const T> own = shifted(left, i, 0);
    Index j = 0;
    if (cols > kTileColumns) {
      update_unpacked_tile<kTileColumns, true>(shifted(c, i, 0), own, right, depth, copy);
      own = {copy, kTileRows<T>};
      j = kTileColumns;
    }
    for (; j < cols; j += kTileColumns) {
      with_constant<kTileColumns>(cols - j, [&]<int Columns>() HOTLOOP_INLINE_LAMBDA {
        update_unpacked_tile<Columns>(shifted(c, i, j), own, right.from(j), depth);
      });
    }
  }
  if (i < rows.end) update_unpacked_edge(c, {i, rows.end}, cols, left, right, depth);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
