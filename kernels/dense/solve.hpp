// X = A L^-T for a lower triangular L, one tile column at a time:
//
//   X(:, J) = (A(:, J) - X(:, before J) L(J, before J)^T) L(J, J)^-T
//
// A tile is updated, solved at once, and then written both to the matrix and
// to the packed copy that later products read. So solving costs little more than its FMAs, and
// packing comes with it. Cholesky's columns, LU's rows and many right-hand sides all use this.
#pragma once

#include "dense/blocking.hpp"
#include "dense/tile.hpp"
#include "dense/window.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// L(J, J), with reciprocals on its diagonal.
template <class T>
struct DiagonalBlock {
  T entry[kTileColumns][kTileColumns];
};

template <class T>
struct PackedTriangle {
  Packed<T> entries;  // those below the diagonal blocks
  DiagonalBlock<T>* blocks;

  HOTLOOP_INLINE static PackedTriangle take(Arena& arena, Index rows, Index cols) {
    return {Packed<T>::take(arena, rows, cols),
            arena.take<DiagonalBlock<T>>(ceil_div(cols, kTileColumns))};
  }
  [[nodiscard]] HOTLOOP_INLINE DiagonalBlock<T>& block(Index j) const {
    return blocks[j >> __builtin_ctz(kTileColumns)];
  }
};

template <Diagonal D, class T>
HOTLOOP_INLINE void solve_in_registers(TileRow<T>& x, const DiagonalBlock<T>& l) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) {
    HOTLOOP_UNROLL
    for (int k = 0; k < c; ++k) {
      x[c] = multiply_subtract(x[k], Vec<T>::broadcast(l.entry[c][k]), x[c]);
    }
    if constexpr (D == Diagonal::stored) x[c] = x[c] * Vec<T>::broadcast(l.entry[c][c]);
  }
}

// Solves the tile column at j, for `rows` of a and x.
template <Diagonal D, class T, class AnyWindow, class Fetch = FetchNothing>
HOTLOOP_INLINE void solve_tile_column(AnyWindow a, Range rows, Index j, PackedTriangle<T> l,
                                      Packed<T> x, Fetch fetch = {}) {
  const DiagonalBlock<T>& block = l.block(j);
  for_each_product(
      rows, x, l.entries.from(j), j, [&](Index) HOTLOOP_INLINE_LAMBDA { return fetch; },
      [&](Index row, const T* product) HOTLOOP_INLINE_LAMBDA {
        TileRow<T> entries;
        a.load(row, j, rows, entries);
        add_packed(product, entries);
        solve_in_registers<D>(entries, block);
        store_packed(x.at(row, j), entries);
        a.store(row, j, rows, entries);
      });
}

// Solves the first `cols` columns of a strip of about one tile's rows, which begins on a grain. The
// strip stays in L1 while the triangle streams past it. It runs `fetch` behind its FMAs.
template <Diagonal D, class T, class AnyWindow, class Fetch>
HOTLOOP_INLINE void solve_strip(AnyWindow a, Range strip, Index cols, PackedTriangle<T> l,
                                Packed<T> x, Fetch fetch) {
  for (Index j = 0; j < cols; j += kTileColumns) solve_tile_column<D>(a, strip, j, l, x, fetch);
}

// The same for any number of rows. Each strip fetches the next.
template <Diagonal D, class T, class AnyWindow>
void solve_rows(AnyWindow a, Range rows, Index cols, PackedTriangle<T> l, Packed<T> x,
                const Capacities& room) {
  // Against a narrow triangle, a taller strip still fits, and shares each tile column's set-up.
  const Index height = rows_in_half_of<T>(room.level1, cols);
  for (Range strip{0, rows.begin}; strip.end < rows.end;) {
    // A last strip of one vector joins the one before it, to make two tiles of two.
    const bool is_last = rows.end - strip.end <= height + kWidth<T>;
    strip = {strip.end, is_last ? rows.end : strip.end + height};
    const Range next{strip.end, min(strip.end + height, rows.end)};
    Sweep<T> sweep(a.stored(next, {0, is_last ? 0 : cols}));
    solve_strip<D>(a, strip, cols, l, x, FetchAlong<T, 1>{&sweep});
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
