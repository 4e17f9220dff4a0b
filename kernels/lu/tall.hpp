// Recursive LU in place, for a tall matrix or a panel. A crew shares its rows.
//
//   [A11 A12]      P [A11; A21] = [L11; L21] U11
//   [A21 A22]      U12 = L11^-1 (P A12),   Q (A22 - L21 U12) = L22 U22,   L21 = Q L21
#pragma once

#include "core/crew.hpp"
#include "dense/solve.hpp"
#include "dense/unpacked_update.hpp"
#include "lu/column_pass.hpp"
#include "lu/row_swaps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Packs these rows of a unit lower triangle, and of what lies below it. It has whole tile columns.
template <class T>
void pack_lower(Matrix<T> a, Range rows, PackedTriangle<T> l) {
  const Window<T> window{a.data, a.ld};
  for (Index j = 0; j < a.cols; j += kTileColumns) {
    const Range below{max(rows.begin, j + kTileColumns), rows.end};
    const Range cover = covering<T>(below);
    for (Index i = cover.begin; i < cover.end && below.size() > 0; i += kWidth<T>) {
      TileRow<T> entries;
      window.load(i, j, below, entries);
      store_packed(l.entries.at(i, j), entries);
    }
    if (!rows.contains(j)) continue;
    HOTLOOP_UNROLL
    for (int i = 0; i < kTileColumns; ++i) {
      HOTLOOP_UNROLL
      for (int c = 0; c < i; ++c) l.block(j).entry[i][c] = a(j + i, j + c);
    }
  }
}

HOTLOOP_INLINE Index first_half(Index cols) { return round_up(ceil_div(cols, 2), kTileColumns); }

template <class T>
struct TallBuffers {
  TallBuffers(Arena& arena, Index cols, Index seats)
      : crew(arena, seats),
        candidates(arena.take<Candidate<T>>(seats)),
        l11(PackedTriangle<T>::take(arena, first_half(cols), first_half(cols))),
        u12_transposed(Packed<T>::take(arena, first_half(cols), first_half(cols))),
        copy_size(kTileRows<T> * first_half(cols)),
        copies(arena.take<T>(seats * copy_size)) {}

  Crew crew;
  Candidate<T>* candidates;  // one for each seat
  PackedTriangle<T> l11;
  Packed<T> u12_transposed;
  Index copy_size;
  T* copies;  // of a tile's rows of L21, for each seat
};

template <class T>
struct TallElimination {
  Matrix<T> a;
  std::int32_t* pivots;  // null, for no pivoting
  Index seats;
  const TallBuffers<T>& buffers;
  const Capacities& room;

  // For the crew's leader. Returns the first zero pivot's column, or 0.
  [[nodiscard]] Index factor(Range cols) const {
    if (cols.size() <= kTileColumns) return factor_tile_column(cols);
    const Range left{cols.begin, cols.begin + first_half(cols.size())};
    const Range right{left.end, cols.end};

    const Index first_zero = factor(left);
    if (pivots != nullptr) swap_rows(a.columns(right), pivots, left);
    pack_lower(a.block(left, left), {0, left.size()}, buffers.l11);
    solve_rows<Diagonal::unit>(TransposedWindow<T>{a.at(left.begin, right.begin), a.ld},
                               {0, right.size()}, left.size(), buffers.l11, buffers.u12_transposed,
                               room);
    share_rows_from(right.begin, [&](Index seat, Range rows) {
      update_unpacked(Window<T>{a.at(0, right.begin), a.ld}, rows, right.size(),
                      Window<const T>{a.at(0, left.begin), a.ld}, buffers.u12_transposed,
                      left.size(), buffers.copies + seat * buffers.copy_size);
    });
    const Index later_zero = factor(right);
    if (pivots != nullptr) swap_rows(a.columns(left), pivots, right);
    return first_zero != 0 ? first_zero : later_zero;
  }

  // Calls `work(seat, rows)`. A seat's rows do not move as `first` grows.
  template <class Work>
  HOTLOOP_INLINE void share_rows_from(Index first, const Work& work) const {
    buffers.crew.share(seats, [&](Index seat) {
      const Range all{0, a.rows};
      const Range own = seats == 1 ? all : all.part(seat, seats, 2 * kTileRows<T>);
      work(seat, Range{clamp(first, own.begin, own.end), own.end});
    });
  }

  // Left-looking, with one pass over the rows for each column, and one to scale the last.
  [[nodiscard]] Index factor_tile_column(Range cols) const {
    Index first_zero = 0;
    T scale = 1;
    for (Index j = cols.begin; j < cols.end; ++j) {
      for (Index i = cols.begin; i < j; ++i) {
        for (Index k = cols.begin; k < i; ++k)
          a(i, j) = multiply_subtract(a(i, k), a(k, j), a(i, j));
      }
      const Index row = pass_and_find_pivot(cols.begin, j, scale);
      if (pivots != nullptr) {
        pivots[j] = static_cast<std::int32_t>(row + 1);
        for (Index k = cols.begin; k < cols.end; ++k) swap_entries(a.at(j, k), a.at(row, k));
      }
      const T pivot = a(j, j);
      scale = magnitude(pivot) >= kSmallestNormal<T> ? 1 / pivot : 1;
      if (magnitude(pivot) >= kSmallestNormal<T>) [[likely]] {
        continue;
      }
      if (pivot == 0 && first_zero == 0) first_zero = j + 1;
      for (Index i = j + 1; i < a.rows && pivot != 0; ++i) a(i, j) /= pivot;
    }
    share_rows_from(cols.end,
                    [&](Index, Range rows) { scale_column(a.at(0, cols.end - 1), rows, scale); });
    return first_zero;
  }

  [[nodiscard]] HOTLOOP_INLINE Index pass_and_find_pivot(Index first, Index j, T scale) const {
    share_rows_from(j, [&, first, j, scale](Index seat, Range rows) {
      const Window<T> corner{a.at(first, first), a.ld};
      // The first few rows go apart, so that the others begin on a vector.
      const Index aligned = min(round_up(rows.begin, kWidth<T>), rows.end);
      Candidate<T>& best = buffers.candidates[seat] = {};
      with_constant<kTileColumns>(j - first + 1, [&]<int Count>() HOTLOOP_INLINE_LAMBDA {
        pass_down<Count - 1>(corner, {rows.begin - first, aligned - first}, scale, best);
        pass_down<Count - 1>(corner, {aligned - first, rows.end - first}, scale, best);
      });
    });
    const Candidate<T>* best = buffers.candidates;
    for (Index seat = 1; seat < seats; ++seat) {
      if (buffers.candidates[seat].size > best->size) best = &buffers.candidates[seat];
    }
    return best->size < 0 ? j : first + best->row;
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
