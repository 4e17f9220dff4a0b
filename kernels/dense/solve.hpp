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

template <Diagonal D, class T, int Vectors>
HOTLOOP_INLINE void solve_in_registers(Tile<T, Vectors>& x, const DiagonalBlock<T>& l) {
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) {
    HOTLOOP_UNROLL
    for (int k = 0; k <= c; ++k) {
      const Vec<T> factor = Vec<T>::broadcast(l.entry[c][k]);
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        if (k < c) x.rows[v][c].subtract_multiple(x.rows[v][k], factor);
        if (k == c && D == Diagonal::stored) x.rows[v][c] = x.rows[v][c] * factor;
      }
    }
  }
}

// What the tiles of the tile column at j share.
template <class T, class Right>
struct TileColumn {
  Index j;
  Right l;  // its rows
  const DiagonalBlock<T>* block;
};

// `a` and x begin at the tile's rows, and `a` at its columns too. The sums start from the entries:
// adding those afterwards would need more registers.
template <int Vectors, bool IsWhole, Diagonal D, class T, class AnyWindow, class Right, class Fetch>
[[gnu::noinline]] void solve_tile(AnyWindow a, Packed<T> x,
                                  const TileColumn<T, Right>& __restrict column, Fetch fetch,
                                  Range rows) {
  if constexpr (IsWhole) rows = {0, Vectors * kWidth<T>};
  Tile<T, Vectors> tile;
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) a.load(v * kWidth<T>, 0, rows, tile.rows[v]);
  subtract_product(tile, x, column.l, column.j, fetch);
  solve_in_registers<D>(tile, *column.block);
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) store_packed(x.at(v * kWidth<T>, column.j), tile.rows[v]);
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) a.store(v * kWidth<T>, 0, rows, tile.rows[v]);
}

// `a` begins at the tile column.
template <Diagonal D, class T, class AnyWindow, class Right, class Fetch = FetchNothing>
HOTLOOP_INLINE void solve_tiles(AnyWindow a, Range rows, Packed<T> x,
                                const TileColumn<T, Right>& column, Fetch fetch = {}) {
  for_each_tile<T>(rows, [&]<int Vectors>(Index row) HOTLOOP_INLINE_LAMBDA {
    const auto solve = [&]<bool IsWhole>(auto own_fetch) HOTLOOP_INLINE_LAMBDA {
      solve_tile<Vectors, IsWhole, D>(shifted(a, row, 0), x.from(row), column, own_fetch,
                                      {rows.begin - row, rows.end - row});
    };
    // Only the commonest tile fetches, which keeps the library small.
    if (!holds_vector<T>(rows, row, Vectors)) {
      solve.template operator()<false>(FetchNothing{});
    } else if constexpr (Vectors < kTileVectors) {
      solve.template operator()<true>(FetchNothing{});
    } else {
      solve.template operator()<true>(fetch);
    }
  });
}

// Solves the tile column at j, for `rows` of a and x.
template <Diagonal D, class T, class AnyWindow, class Fetch = FetchNothing>
HOTLOOP_INLINE void solve_tile_column(AnyWindow a, Range rows, Index j, PackedTriangle<T> l,
                                      Packed<T> x, Fetch fetch = {}) {
  solve_tiles<D>(shifted(a, 0, j), rows, x,
                 TileColumn<T, Packed<T>>{j, l.entries.from(j), &l.block(j)}, fetch);
}

// Solves the first `cols` columns of a strip of about one tile's rows, which begins on a grain. The
// strip stays in L1 while the triangle streams past it. It runs `fetch` behind its FMAs.
template <Diagonal D, class T, class AnyWindow, class Fetch>
HOTLOOP_INLINE void solve_strip(AnyWindow a, Range strip, Index cols, PackedTriangle<T> l,
                                Packed<T> x, Fetch fetch) {
  for (Index j = 0; j < cols; j += kTileColumns) solve_tile_column<D>(a, strip, j, l, x, fetch);
}

// A last strip of one vector joins the one before it, to make two tiles of two.
template <class T>
HOTLOOP_INLINE Range next_strip(Index first, Index height, Index end) {
  return {first, end - first <= height + kWidth<T> ? end : first + height};
}

// The same for any number of rows. Each strip fetches the next.
template <Diagonal D, class T, class AnyWindow>
void solve_rows(AnyWindow a, Range rows, Index cols, PackedTriangle<T> l, Packed<T> x,
                const Capacities& room) {
  // Against a narrow triangle, a taller strip still fits, and shares each tile column's set-up.
  const Index height = rows_in_half_of<T>(room.level1, cols);
  for (Range strip{0, rows.begin}; strip.end < rows.end;) {
    strip = next_strip<T>(strip.end, height, rows.end);
    const Range next{strip.end, min(strip.end + height, rows.end)};
    Sweep<T> sweep(a.stored(next, {0, next.size() == 0 ? 0 : cols}));
    solve_strip<D>(a, strip, cols, l, x, FetchAlong<T, 1>{&sweep});
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
