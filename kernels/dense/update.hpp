// C -= left right^T on packed operands: the bulk of every large factorization.
#pragma once

#include "dense/blocking.hpp"
#include "dense/tile.hpp"
#include "dense/window.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Which entries (i, j) of C exist: all, those with i >= j, or those with i <= j.
enum class Shape { full, lower, upper };

// The part of `rows` that exists in column j.
template <Shape S>
HOTLOOP_INLINE Range rows_in_column(Range rows, Index j) {
  if constexpr (S == Shape::lower) return {max(rows.begin, j), rows.end};
  if constexpr (S == Shape::upper) return {rows.begin, min(rows.end, j + 1)};
  return rows;
}

// Adds a sliver of a tile to the entries of C that exist, where an edge or the diagonal cuts it.
template <Shape S, class T>
[[gnu::noinline]] void add_at_edge(Window<T> c, Range rows, Range cols, Index row,
                                   const T* sliver) {
  for (Index j = cols.begin; j < cols.end; ++j) {
    const Range lanes = lanes_within<T>(rows_in_column<S>(rows, j), row);
    const T* column = sliver + (j - cols.begin) * kWidth<T>;
    if (lanes.size() == kWidth<T>) {
      (Vec<T>::load(c.at(row, j)) + Vec<T>::load(column)).store(c.at(row, j));
      continue;
    }
    for (Index lane = lanes.begin; lane < lanes.end; ++lane) *c.at(row + lane, j) += column[lane];
  }
}

// What a tile's product fetches: the tile's entries of C, over and over because the operands push
// them out of L1, a quarter of the next tile column's sliver of `right`, and the next `left`.
template <class T, class FetchLeft>
struct UpdateFetch {
  T* entries;
  Index ld;
  const T* next_right;
  FetchLeft fetch_left;

  HOTLOOP_INLINE void operator()(Index k) const {
    const auto round = static_cast<std::uint64_t>(k) / kSteps;
    // Half a column a round. The far halves end on the last entry, which may be in a further line.
    const T* half = entries + round % kTileColumns * ld +
                    ((round & kTileColumns) == 0 ? 0 : kTileRows<T> - 1 - kWidth<T>);
    __builtin_prefetch(half);
    __builtin_prefetch(half + kWidth<T>);
    __builtin_prefetch(next_right + k * kWidth<T> / 4, 0, 2);
    fetch_left(k);
  }
};

// The entries are added last, so the product hides the wait for them.
template <int Vectors, class T, class FetchLeft>
[[gnu::noinline]] void update_tile(Packed<T> left, Packed<T> right, Index depth,
                                   const UpdateFetch<T, FetchLeft> fetch) {
  Tile<T, Vectors> tile = zero_tile<T, Vectors>();
  subtract_product(tile, left, right, depth, fetch);
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) {
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      T* const entries = fetch.entries + c * fetch.ld + v * kWidth<T>;
      (Vec<T>::load(entries) + tile.rows[v][c]).store(entries);
    }
  }
}

template <Shape S, class T, class FetchLeft>
HOTLOOP_INLINE void update_tile_column(Window<T> c, Range rows, Range cols, Packed<T> left,
                                       Packed<T> right, Index depth, FetchLeft fetch_left) {
  const Index j = cols.begin;
  const Range first = rows_in_column<S>(rows, j);
  const Range last = rows_in_column<S>(rows, cols.end - 1);
  const Range in_every_column{last.begin, cols.size() == kTileColumns ? first.end : last.begin};

  const Index next_sliver = round_down(j + kGrain<T>, kWidth<T>);
  Index tiles = 0;
  for_each_tile<T>({first.begin, last.end}, [&]<int Vectors>(Index row) HOTLOOP_INLINE_LAMBDA {
    const UpdateFetch<T, FetchLeft> fetch{
        c.at(row, j), c.ld, right.at(next_sliver, tiles++ % 4 * depth / 4), fetch_left};
    if (holds_vector<T>(in_every_column, row, Vectors)) {
      return update_tile<Vectors>(left.from(row), right.from(j), depth, fetch);
    }
    alignas(kCacheLine) T tile[Vectors * kSliverSize<T>];
    store_negated_product<Vectors>(left.from(row), right.from(j), depth, tile, fetch);
    HOTLOOP_NO_UNROLL
    for (Index v = 0; v < Vectors; ++v) {
      add_at_edge<S>(c, rows, cols, row + v * kWidth<T>, tile + v * kSliverSize<T>);
    }
  });
}

// Row i of C pairs with row i of `left`, and column j with row j of `right`. Both ranges begin on
// a grain. These rows of `left` stay in cache, while `right` passes once.
template <Shape S, class T, class FetchLeft>
HOTLOOP_INLINE void update_rows(Window<T> c, Range rows, Range cols, Packed<T> left,
                                Packed<T> right, Index depth, FetchLeft fetch_left) {
  for (Index j = cols.begin; j < cols.end; j += kTileColumns) {
    update_tile_column<S>(c, rows, {j, min(j + kTileColumns, cols.end)}, left, right, depth,
                          fetch_left);
  }
}

// The same for any number of rows, in blocks that stay in L2, as in Goto's algorithm.
template <Shape S, class T>
void update(Window<T> c, Range rows, Range cols, Packed<T> left, Packed<T> right, Index depth,
            const Capacities& room) {
  const Index blocks = ceil_div(rows.size(), rows_in_half_of<T>(room.level2, depth));
  for (Index block = 0; block < blocks; ++block) {
    const Range next = rows.part(block + 1, blocks, kTileRows<T>);
    Sweep<T> slivers(
        {left.at(next.begin, 0), depth * kWidth<T>, next.size() / kWidth<T>, left.stride});
    update_rows<S>(c, rows.part(block, blocks, kTileRows<T>), cols, left, right, depth,
                   FetchAlong<T, 1>{&slivers});
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
