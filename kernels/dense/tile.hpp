// The register tile and its one inner loop, where nearly all flops of the dense kernels happen.
#pragma once

#include "core/basics.hpp"
#include "core/workspace.hpp"
#include "dense/sweep.hpp"
#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
inline constexpr Index kWidth = Vec<T>::kWidth;
template <class T>
inline constexpr Index kTileRows = (kTileVectors * kWidth<T>);
template <class T>
inline constexpr Index kSliverSize = (kTileColumns * kWidth<T>);  // of one tile column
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
  [[nodiscard]] HOTLOOP_INLINE T* at(Index row, Index col) const {
    return data + offset(row) + col * kWidth<T>;
  }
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

template <class T, int Vectors>
HOTLOOP_INLINE Tile<T, Vectors> zero_tile() {
  Tile<T, Vectors> tile;
  HOTLOOP_UNROLL
  for (TileRow<T>& row : tile.rows) {
    HOTLOOP_UNROLL
    for (Vec<T>& entry : row) entry = Vec<T>::broadcast(0);
  }
  return tile;
}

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
template <class T, int Vectors, class Right>
HOTLOOP_INLINE void subtract_outer_product(Tile<T, Vectors>& tile, Packed<T> left,
                                           const Right& right, Index k) {
  Vec<T> column[Vectors];
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) column[v] = Vec<T>::load(left.at(v * kWidth<T>, k));
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) {
    const Vec<T> factor = Vec<T>::broadcast(*right.at(c, k));
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) tile.rows[v][c].subtract_multiple(column[v], factor);
  }
}

// The columns that one round of the inner loop takes.
inline constexpr int kSteps = min(kTileColumns, 4);

struct FetchNothing {
  HOTLOOP_INLINE void operator()(Index /*k*/) const {}
};

inline constexpr int kLinesPerRound =
    max(kTileVectors * kTileColumns * kSteps / kTuning.product.fmas_per_fetched_line, 1);
template <class T>
using FetchBlock = FetchAlong<T, kLinesPerRound>;

// tile -= left right^T, over the first `depth` columns, a multiple of kTileColumns. Inlined into a
// large function, this would lose registers to it.
//
// Each round calls `fetch(k)`, to prefetch a few lines behind its FMAs. Asked for in one burst,
// they would fill the core's miss buffers and stall it.
template <class T, int Vectors, class Right, class Fetch>
HOTLOOP_INLINE void subtract_product(Tile<T, Vectors>& tile, Packed<T> left, const Right& right,
                                     Index depth, const Fetch& fetch) {
  // Two FMA units with a latency of four need eight independent sums.
  constexpr bool kSplits = Vectors * kTileColumns < 8;
  Tile<T, Vectors> odd = zero_tile<T, Vectors>();
  HOTLOOP_NO_UNROLL
  for (Index k = 0; k < depth; k += kSteps) {
    fetch(k);
    HOTLOOP_UNROLL
    for (int step = 0; step < kSteps; ++step)
      subtract_outer_product(kSplits && step % 2 == 1 ? odd : tile, left, right, k + step);
  }
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) {
    if constexpr (kSplits) add_to(tile.rows[v], odd.rows[v]);
  }
}

// Stores that product as slivers with no gaps.
template <int Vectors, class T, class Fetch = FetchNothing>
[[gnu::noinline]] void store_negated_product(Packed<T> left, Packed<T> right, Index depth, T* out,
                                             Fetch fetch = {}) {
  Tile<T, Vectors> tile = zero_tile<T, Vectors>();
  subtract_product(tile, left, right, depth, fetch);
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) store_packed(out + v * kSliverSize<T>, tile.rows[v]);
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

// Calls `f.operator()<Vectors>(row)` for each tile that covers `rows`.
template <class T, class F>
HOTLOOP_INLINE void for_each_tile(Range rows, const F& f) {
  if (rows.size() <= 0) return;
  const Range cover = covering<T>(rows);
  for (Index row = cover.begin; row < cover.end;) {
    const Index remaining = (cover.end - row) >> __builtin_ctzl(kWidth<T>);
    // A tile of one vector is bound by its loads, so end on 2 + 2 rather than on 3 + 1.
    const Index vectors =
        remaining == kTileVectors + 1 ? kTileVectors - 1 : min(remaining, kTileVectors);
    with_constant<kTileVectors>(
        vectors, [&]<int Vectors>() HOTLOOP_INLINE_LAMBDA { f.template operator()<Vectors>(row); });
    row += vectors * kWidth<T>;
  }
}

// Computes -left right^T for `rows`, a tile at a time, and calls `finish(row, sliver)` for each
// sliver of it. The caller adds the matrix's entries then, so the product hides the wait for them.
template <class T, class Finish>
HOTLOOP_INLINE void for_each_product(Range rows, Packed<T> left, Packed<T> right, Index depth,
                                     const Finish& finish) {
  alignas(kCacheLine) T tile[kTileVectors * kSliverSize<T>];
  for_each_tile<T>(rows, [&]<int Vectors>(Index row) HOTLOOP_INLINE_LAMBDA {
    store_negated_product<Vectors>(left.from(row), right, depth, tile);
    HOTLOOP_NO_UNROLL
    for (Index v = 0; v < Vectors; ++v) finish(row + v * kWidth<T>, tile + v * kSliverSize<T>);
  });
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
