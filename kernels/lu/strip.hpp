// Crout's LU by tile columns, for a small matrix or for one strip of a panel. Step J does
//
//   [L(J, J); L(below, J)] U(J, J) = A(from J, J) - L(from J, before) U(before, J)
//   U(J, after) = L(J, J)^-1 (A(J, after) - L(J, before) U(before, after))
//
// U is packed transposed, which makes the second line the solve that Cholesky uses. Below the
// diagonal blocks, L is left in its packed copy, where later swaps find it in cache.
#pragma once

#include "dense/solve.hpp"
#include "lu/plan.hpp"
#include "lu/row_swaps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct PanelBuffers {
  PackedTriangle<T> l;
  Packed<T> u_transposed;
  T* active;  // the tile column being eliminated, as slivers with no gaps

  HOTLOOP_INLINE static PanelBuffers take(Arena& arena, Index rows, Index cols) {
    return {PackedTriangle<T>::take(arena, rows, cols), Packed<T>::take(arena, cols, cols),
            arena.take<T>(round_up(rows, kGrain<T>) * kTileColumns)};
  }
};

// Eliminates the tile column at j. Rows that have become pivots are written to the matrix at once.
// Their lanes in `active` then run on with values that nobody reads, which saves masking them.
template <Pivoting P, class T>
struct TileColumnEliminator {
  Matrix<T> a;
  Packed<T> active;
  PackedTriangle<T> l;
  Index j;
  Index end;  // of the rows, with the zeros that pad them

  // The largest magnitude in column c, from its diagonal down, in every lane.
  [[nodiscard]] HOTLOOP_INLINE Vec<T> largest_in(Index c) const {
    Index row = (j + c) & -kWidth<T>;
    Vec<T> largest = Vec<T>::broadcast(0).max(from_row(j + c, Vec<T>::load(active.at(row, c))));
    for (row += kWidth<T>; row < end; row += kWidth<T>) {
      largest = largest.max(Vec<T>::load(active.at(row, c)).abs());
    }
    return largest.largest();
  }

  // The magnitudes in a sliver, with zeros in the lanes above `row`.
  HOTLOOP_INLINE static Vec<T> from_row(Index row, Vec<T> x) {
    return x.abs().with({0, row & (kWidth<T> - 1)}, Vec<T>::broadcast(0));
  }

  // The first row from the diagonal down whose entry in column c has this magnitude. It gathers 64
  // rows' comparisons before it branches, since that branch cannot be predicted.
  [[nodiscard]] HOTLOOP_INLINE Index find(Index c, Vec<T> wanted) const {
    Index first = (j + c) & -kWidth<T>;
    std::uint64_t candidates = ~std::uint64_t{0} << (j + c - first);
    for (; first < end; first += 64) {
      std::uint64_t found = 0;
      for (Index i = 0; i < min(64, end - first); i += kWidth<T>) {
        found |= std::uint64_t{Vec<T>::load(active.at(first + i, c)).abs().equals(wanted).bits()}
                 << i;
      }
      if ((found & candidates) != 0) {
        const Index row = first + __builtin_ctzl(found & candidates);
        if (row < a.rows) return row;
      }
      candidates = ~std::uint64_t{0};
    }
    return j + c;  // the column holds only NaNs
  }

  // Takes row `pivot` out as row C of the diagonal block, and puts the row it displaces there.
  // Whole vectors are stored, so that the next loads can be forwarded from them.
  template <int C>
  HOTLOOP_INLINE void take_pivot_row(Index pivot, Index cols, T (&u)[kTileColumns]) const {
    const Index lane = pivot & (kWidth<T> - 1);
    HOTLOOP_UNROLL
    for (int k = 0; k < kTileColumns; ++k) {
      u[k] = *active.at(pivot, k);
      if (k < cols) a(j + C, j + k) = u[k];
      if (k < C) l.block(j).entry[C][k] = u[k];
      if constexpr (P == Pivoting::partial) {
        T* sliver = active.at(pivot - lane, k);
        const Vec<T> displaced = Vec<T>::broadcast(*active.at(j + C, k));
        Vec<T>::load(sliver).with({lane, lane + 1}, displaced).store(sliver);
      }
    }
  }

  // Scales column C and subtracts it from the later ones. Returns largest_in(C + 1).
  template <int C>
  HOTLOOP_INLINE Vec<T> subtract_column(T scale, const T (&u)[kTileColumns]) const {
    const auto process = [&](Index row) HOTLOOP_INLINE_LAMBDA {
      TileRow<T> x;
      load_packed(active.at(row, 0), x);
      x[C] = x[C] * Vec<T>::broadcast(scale);
      HOTLOOP_UNROLL
      for (int k = C + 1; k < kTileColumns; ++k) {
        x[k] = multiply_subtract(x[C], Vec<T>::broadcast(u[k]), x[k]);
      }
      if constexpr (C + 1 == kTileColumns) {
        store_packed(l.entries.at(row, j), x);
      } else {
        HOTLOOP_UNROLL
        for (int k = C; k < kTileColumns; ++k) x[k].store(active.at(row, k));
      }
      return x[(C + 1) % kTileColumns];
    };
    Vec<T> largest = Vec<T>::broadcast(0);
    Index row = (j + C + 1) & -kWidth<T>;
    if (row >= end) return largest;
    largest = largest.max(from_row(j + C + 1, process(row)));
    for (row += kWidth<T>; row < end; row += kWidth<T>) largest = largest.max(process(row).abs());
    return largest.largest();
  }

  // For a pivot whose reciprocal would overflow.
  [[gnu::noinline]] static void divide(Packed<T> column, Range rows, T pivot) {
    for (Index row = rows.begin; row < rows.end; ++row) *column.at(row, 0) /= pivot;
  }

  // Eliminates columns C ... cols - 1. `largest` is largest_in(C).
  template <int C>
  HOTLOOP_INLINE void eliminate(Index cols, Vec<T> largest, Index (&pivots)[kTileColumns],
                                Index& first_zero) const {
    pivots[C] = P == Pivoting::partial ? find(C, largest) : j + C;
    T u[kTileColumns];
    take_pivot_row<C>(pivots[C], cols, u);

    // The division starts from the magnitude, without waiting for the search.
    T scale = P == Pivoting::partial ? with_sign_of(1 / largest.first(), u[C]) : 1 / u[C];
    if (!(magnitude(u[C]) >= kSmallestNormal<T>)) [[unlikely]] {
      scale = 1;
      if (u[C] != 0) divide(active.from(0, C), {j + C + 1, a.rows}, u[C]);
      if (u[C] == 0 && first_zero == 0) first_zero = j + C + 1;
    }
    const Vec<T> next = subtract_column<C>(scale, u);

    if constexpr (C + 1 < kTileColumns) {
      if (C + 1 < cols) eliminate<C + 1>(cols, next, pivots, first_zero);
    }
  }
};

// Swaps rows j, j + 1, ... with their pivots, in `cols` columns that lie `stride` apart.
// `place(i)` is where row i is within a column.
template <class T, class Place>
HOTLOOP_INLINE void swap_pivot_rows(T* column, Index stride, Index cols, const Place& place,
                                    Index j, const Index (&pivots)[kTileColumns]) {
  Index from[kTileColumns];
  HOTLOOP_UNROLL
  for (int c = 0; c < kTileColumns; ++c) from[c] = place(pivots[c]);
  T* top = column + place(j);
  for (Index k = 0; k < cols; ++k, column += stride, top += stride) {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) swap_entries(top + place(c), column + from[c]);
  }
}

// Factors `a`, which has no more columns than rows. Pivots are stored with `offset` + 1 added.
// Returns the first zero pivot's column, or 0.
template <Pivoting P, class T>
Index factor_strip(Matrix<T> a, std::int32_t* pivots, Index offset, PanelBuffers<T> buffers) {
  const Window<T> window{a.data, a.ld};
  const Packed<T> l = buffers.l.entries;
  const Packed<T> active{buffers.active, kSliverSize<T>};
  Index first_zero = 0;

  for (Index j = 0; j < a.cols; j += kTileColumns) {
    const Index cols = min(kTileColumns, a.cols - j);
    const Range rows{j, a.rows};
    for_each_product(rows, l, buffers.u_transposed.from(j), j,
                     [&](Index row, const T* product) HOTLOOP_INLINE_LAMBDA {
                       TileRow<T> entries;
                       window.load(row, j, rows, entries, cols);
                       add_packed(product, entries);
                       store_packed(active.at(row, 0), entries);
                     });

    const TileColumnEliminator<P, T> eliminator{a, active, buffers.l, j, covering<T>(rows).end};
    Index pivot_rows[kTileColumns];
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) pivot_rows[c] = j + c;
    eliminator.template eliminate<0>(cols, eliminator.largest_in(0), pivot_rows, first_zero);
    if (cols < kTileColumns) {
      for (Index c = 0; c < cols; ++c) {
        for (Index i = a.cols; i < a.rows; ++i) a(i, j + c) = *active.at(i, c);
      }
    }

    if constexpr (P == Pivoting::partial) {
      for (Index c = 0; c < cols; ++c) {
        pivots[j + c] = static_cast<std::int32_t>(offset + pivot_rows[c] + 1);
      }
      swap_pivot_rows(
          a.at(0, j + cols), a.ld, a.cols - j - cols,
          [](Index i) HOTLOOP_INLINE_LAMBDA { return i; }, j, pivot_rows);
      swap_pivot_rows(
          l.data, kWidth<T>, j, [&](Index i) HOTLOOP_INLINE_LAMBDA { return l.offset(i); }, j,
          pivot_rows);
    }
    solve_tile_column<Diagonal::unit>(TransposedWindow<T>{a.data, a.ld}, {j + kTileColumns, a.cols},
                                      j, buffers.l, buffers.u_transposed);
  }
  return first_zero;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
