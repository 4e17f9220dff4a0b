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
    for (Index lane = lanes.begin; lane < lanes.end; ++lane) *c.at(row + lane, j) += column[lane];
  }
}

// What a tile's product fetches: the tile's entries of C, over and over because the operands push
// them out of L1, and a quarter of a sliver of each operand that later tiles will want.
template <class T>
struct UpdateFetch {
  const T* entries;
  Index ld;
  const T* later_left;
  const T* later_right;

  HOTLOOP_INLINE void operator()(Index k) const {
    const auto round = static_cast<std::uint64_t>(k) / kSteps;
    // Half a column a round. The far halves end on the last entry, which may be in a further line.
    const T* half = entries + round % kTileColumns * ld +
                    ((round & kTileColumns) == 0 ? 0 : kTileRows<T> - 1 - kWidth<T>);
    __builtin_prefetch(half);
    __builtin_prefetch(half + kWidth<T>);
    __builtin_prefetch(later_left + k * kWidth<T> / 4, 0, 2);
    __builtin_prefetch(later_right + k * kWidth<T> / 4, 0, 2);
  }
};

// `tiles` counts the products on this block of `left`.
template <Shape S, class T>
HOTLOOP_INLINE void update_tile_column(Window<T> c, Range rows, Range cols, Packed<T> left,
                                       Packed<T> right, Index depth, Index& tiles) {
  const Index j = cols.begin;
  const Range first = rows_in_column<S>(rows, j);
  const Range last = rows_in_column<S>(rows, cols.end - 1);
  const Range in_every_column{last.begin, cols.size() == kTileColumns ? first.end : last.begin};

  for_each_product(
      {first.begin, last.end}, left, right.from(j), depth,
      [&](Index row) HOTLOOP_INLINE_LAMBDA {
        const Index quarter = tiles % 4 * depth / 4;
        const Index next_block_row = rows.end + min(tiles++ / 4 * kWidth<T>, rows.size());
        return UpdateFetch<T>{c.at(row, j), c.ld, left.at(next_block_row, quarter),
                              right.at((j + kGrain<T>)&-kWidth<T>, quarter)};
      },
      [&](Index row, const T* product) HOTLOOP_INLINE_LAMBDA {
        if (!holds_vector<T>(in_every_column, row))
          return add_at_edge<S>(c, rows, cols, row, product);
        TileRow<T> entries;
        c.load(row, j, {row, row + kWidth<T>}, entries);
        add_packed(product, entries);
        c.store(row, j, {row, row + kWidth<T>}, entries);
      });
}

// Row i of C pairs with row i of `left`, and column j with row j of `right`. Both ranges begin on
// a grain. A block of `left` stays in L2 and a sliver of `right` in L1, as in Goto's algorithm.
template <Shape S, class T>
void update(Window<T> c, Range rows, Range cols, Packed<T> left, Packed<T> right, Index depth) {
  const Index blocks = ceil_div(rows.size(), rows_in_level2<T>(depth));
  for (Index block = 0; block < blocks; ++block) {
    const Range block_rows = rows.part(block, blocks, kTileRows<T>);
    Index tiles = 0;
    for (Index j = cols.begin; j < cols.end; j += kTileColumns) {
      update_tile_column<S>(c, block_rows, {j, min(j + kTileColumns, cols.end)}, left, right, depth,
                            tiles);
    }
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
