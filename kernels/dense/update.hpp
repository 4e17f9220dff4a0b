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

template <Shape S, class T>
HOTLOOP_INLINE void update_tile_column(Window<T> c, Range rows, Range cols, Packed<T> left,
                                       Packed<T> right, Index depth) {
  const Index j = cols.begin;
  const Range first = rows_in_column<S>(rows, j);
  const Range last = rows_in_column<S>(rows, cols.end - 1);
  const Range in_every_column{last.begin, cols.size() == kTileColumns ? first.end : last.begin};

  for_each_tile<T>({first.begin, last.end}, [&]<int Vectors>(Index top) HOTLOOP_INLINE_LAMBDA {
    HOTLOOP_UNROLL
    for (int col = 0; col < kTileColumns; ++col) {
      constexpr Index kRows = Vectors * kWidth<T>;
      HOTLOOP_UNROLL
      for (Index i = 0; i < kRows; i += kCacheLine / kBytes<T>) {
        __builtin_prefetch(c.at(top + i, j + col));
      }
      __builtin_prefetch(c.at(top + kRows - 1, j + col));
    }
    auto tile = negated_product<Vectors>(left.from(top), right.from(j), depth);

    if (in_every_column.begin <= top && top + Vectors * kWidth<T> <= in_every_column.end) {
      HOTLOOP_UNROLL
      for (int col = 0; col < kTileColumns; ++col) {
        HOTLOOP_UNROLL
        for (int v = 0; v < Vectors; ++v) {
          T* entries = c.at(top + v * kWidth<T>, j + col);
          (tile.rows[v][col] + Vec<T>::load(entries)).store(entries);
        }
      }
    } else {
      T slivers[Vectors][kTileColumns * kWidth<T>];
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) store_packed(slivers[v], tile.rows[v]);
      for (int v = 0; v < Vectors; ++v) {
        add_at_edge<S>(c, rows, cols, top + v * kWidth<T>, slivers[v]);
      }
    }
  });
}

// Row i of C pairs with row i of `left`, and column j with row j of `right`. Both ranges begin on
// a grain. A block of `left` stays in L2 and a sliver of `right` in L1, as in Goto's algorithm.
template <Shape S, class T>
void update(Window<T> c, Range rows, Range cols, Packed<T> left, Packed<T> right, Index depth) {
  const Index blocks = ceil_div(rows.size(), rows_in_level2<T>(depth));
  for (Index block = 0; block < blocks; ++block) {
    const Range block_rows = rows.part(block, blocks, kTileRows<T>);
    for (Index j = cols.begin; j < cols.end; j += kTileColumns) {
      update_tile_column<S>(c, block_rows, {j, min(j + kTileColumns, cols.end)}, left, right,
                            depth);
    }
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
