// The register tile and its one inner loop, where nearly all flops of the dense kernels happen.
#pragma once

#include "core/basics.hpp"
#include "core/workspace.hpp"
#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
inline constexpr Index kWidth = Vec<T>::kWidth;
template <class T>
inline constexpr Index kTileRows = (kTileVectors * kWidth<T>);
// Blocks are cut at multiples of this, so that they start on a vector and on a tile column.
template <class T>
inline constexpr Index kGrain = max(kWidth<T>, kTileColumns);

// The one packed format. Rows are grouped in slivers of one vector, and a sliver's columns follow
// each other in memory. Either operand of a product is read from it, aligned and without masks.
template <class T>
struct Packed {
  T* data;
  Index stride;  // from one sliver to the next

  HOTLOOP_INLINE static Packed take(Arena& arena, Index rows, Index cols) {
    // The odd cache line keeps neighbouring slivers in different cache sets.
    const Index stride = round_up(cols, kTileColumns) * kWidth<T> + kCacheLine / kBytes<T>;
    return {arena.take<T>(round_up(rows, kGrain<T>) / kWidth<T> * stride), stride};
  }

  [[nodiscard]] HOTLOOP_INLINE Index offset(Index row) const {
    return (row >> __builtin_ctzl(kWidth<T>)) * stride + (row & (kWidth<T> - 1));
  }
  [[nodiscard]] HOTLOOP_INLINE T* at(Index row, Index col) const { return data + offset(row) + col * kWidth<T>; }
  // The part from (row, col) on.
  [[nodiscard]] HOTLOOP_INLINE Packed from(Index row, Index col = 0) const {
    return {at(row, col), stride};
  }
};

// One vector of rows in each of a tile's columns.
template <class T>
using TileRow = Vec<T>[kTileColumns];

template <class T, int Vectors>
struct Tile {
  TileRow<T> rows[Vectors];
};

template <class T>
HOTLOOP_INLINE void load_packed(const T* p, TileRow<T>& row) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) row[c] = Vec<T>::load(p + c * kWidth<T>);
}

template <class T>
HOTLOOP_INLINE void store_packed(T* p, const TileRow<T>& row) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) row[c].store(p + c * kWidth<T>);
}

template <class T>
HOTLOOP_INLINE void add_packed(const T* p, TileRow<T>& row) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) row[c] = row[c] + Vec<T>::load(p + c * kWidth<T>);
}

template <class T>
HOTLOOP_INLINE void add_to(TileRow<T>& sum, const TileRow<T>& term) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) sum[c] = sum[c] + term[c];
}

// tile -= left(:, k) right(:, k)^T
template <class T, int Vectors>
HOTLOOP_INLINE void subtract_outer_product(Tile<T, Vectors>& tile, Packed<T> left, Packed<T> right,
                                           Index k) {
  Vec<T> column[Vectors];
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) column[v] = Vec<T>::load(left.at(v * kWidth<T>, k));
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) {
    const Vec<T> factor = Vec<T>::broadcast(*right.at(c, k));
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) tile.rows[v][c].subtract_product(column[v], factor);
  }
}

// -left right^T over the first `depth` columns, a multiple of kTileColumns. Callers add the
// matrix's entries afterwards, so that the loop hides the wait for them.
template <int Vectors, class T>
HOTLOOP_INLINE Tile<T, Vectors> negated_product(Packed<T> left, Packed<T> right, Index depth) {
  // Two FMA units with a latency of four need eight independent sums.
  constexpr int kSums = Vectors * kTileColumns < 8 ? 2 : 1;
  Tile<T, Vectors> sums[kSums];
  HOTLOOP_UNROLL
  for (int s = 0; s < kSums; ++s) {
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) sums[s].rows[v][c] = Vec<T>::broadcast(0);
    }
  }
  constexpr int kUnroll = kTileColumns == 4 ? 4 : 2;
  _Pragma("GCC unroll 1") for (Index k = 0; k < depth; k += kUnroll) {
    HOTLOOP_UNROLL
    for (int u = 0; u < kUnroll; ++u) subtract_outer_product(sums[u % kSums], left, right, k + u);
  }
  if constexpr (kSums == 2) {
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) add_to(sums[0].rows[v], sums[1].rows[v]);
  }
  return sums[0];
}

// A function of its own, because inside a larger one GCC no longer keeps the tile in registers.
template <int Vectors, class T>
[[gnu::noinline]] void store_negated_product(Packed<T> left, Packed<T> right, Index depth, Packed<T> out) {
  const auto tile = negated_product<Vectors>(left, right, depth);
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) store_packed(out.at(v * kWidth<T>, 0), tile.rows[v]);
}

// Calls `f.operator()<value>()`, for a value from 1 to Most.
template <int Most, class F>
HOTLOOP_INLINE auto with_constant(Index value, const F& f) {
  if constexpr (Most > 1) {
    if (value < Most) return with_constant<Most - 1>(value, f);
  }
  return f.template operator()<Most>();
}

// `rows`, widened to whole slivers and to whole tile columns.
template <class T>
HOTLOOP_INLINE Range covering(Range rows) {
  return {rows.begin & -kWidth<T>, (rows.end + kGrain<T> - 1) & -kGrain<T>};
}

// Covers `rows` with tiles: calls `f.operator()<Vectors>(first_row)` for each.
template <class T, class F>
HOTLOOP_INLINE void for_each_tile(Range rows, const F& f) {
  if (rows.size() <= 0) return;
  const Range cover = covering<T>(rows);
  for (Index row = cover.begin; row < cover.end;) {
    const Index left = (cover.end - row) >> __builtin_ctzl(kWidth<T>);
    // A tile of one vector is bound by its loads, so end on 2 + 2 rather than on 3 + 1.
    const Index vectors = left == kTileVectors + 1 ? kTileVectors - 1 : min(left, kTileVectors);
    with_constant<kTileVectors>(
        vectors, [&]<int Vectors>() HOTLOOP_INLINE_LAMBDA { f.template operator()<Vectors>(row); });
    row += vectors * kWidth<T>;
  }
}

// Sets `out` to -left right^T over `rows`, and calls `finish(row)` for each sliver while its tile is fresh.
template <class T, class Finish>
HOTLOOP_INLINE void for_each_product(Range rows, Packed<T> left, Packed<T> right, Index depth, Packed<T> out, const Finish& finish) {
  if (rows.size() <= 0) return;
  const Range cover = covering<T>(rows);
  for (Index row = cover.begin; row < cover.end;) {
    const Index left_over = (cover.end - row) >> __builtin_ctzl(kWidth<T>);
    const Index vectors = left_over == kTileVectors + 1 ? kTileVectors - 1 : min(left_over, kTileVectors);
    with_constant<kTileVectors>(vectors, [&]<int Vectors>() HOTLOOP_INLINE_LAMBDA {
      store_negated_product<Vectors>(left.from(row), right, depth, out.from(row));
    });
    const Index end = row + vectors * kWidth<T>;
    _Pragma("GCC unroll 1") for (; row < end; row += kWidth<T>) finish(row);
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
