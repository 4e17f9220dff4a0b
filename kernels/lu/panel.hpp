// Left-looking LU by strips of columns, for a medium matrix or for one panel of a large one. A
// strip S is not touched until its turn, and then takes all earlier swaps and columns in one go:
//
//   U(before, S) = L(before, before)^-1 (P A)(before, S)
//   P [L(S, S); L(below, S)] U(S, S) = (P A)(from S, S) - L(from S, before) U(before, S)
#pragma once

#include "dense/update.hpp"
#include "lu/row_swaps.hpp"
#include "lu/strip.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Swaps each row i of `rows` with row pivots[i] - 1, in the first `cols` columns.
template <class T>
void swap_packed_rows(Packed<T> l, Index cols, const std::int32_t* pivots, Range rows) {
  for (Index j = 0; j < cols; j += kTileColumns) {
    for (Index i = rows.begin; i < rows.end; ++i) {
      T* const row = l.at(i, j);
      T* const other = l.at(pivots[i] - 1, j);
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c)
        swap_entries(row + c * kWidth<T>, other + c * kWidth<T>);
    }
  }
}

// Copies what lies below the diagonal blocks.
template <class T>
HOTLOOP_INLINE void unpack_lower(Packed<T> l, Matrix<T> a) {
  for (Index j = 0; j + kTileColumns <= a.cols; j += kTileColumns) {
    const Range below{j + kTileColumns, a.rows};
    if (below.size() == 0) break;
    for (Index row = below.begin & -kWidth<T>; row < below.end; row += kWidth<T>) {
      TileRow<T> entries;
      load_packed(l.at(row, j), entries);
      Window<T>{a.data, a.ld}.store(row, j, below, entries);
    }
  }
}

// Factors `a`, which has no more columns than rows, in strips of `width`, and leaves L packed as
// well. Returns the first zero pivot's column, or 0.
template <Pivoting P, class T>
Index factor_panel(Matrix<T> a, std::int32_t* pivots, Index width, PanelBuffers<T> buffers,
                   const Capacities& room) {
  const Packed<T> l = buffers.l.entries;
  Index first_zero = 0;

  for (Index j = 0; j < a.cols; j += width) {
    const Range strip{j, min(j + width, a.cols)};
    const Range rows{j, a.rows};
    if (j > 0) {
      if constexpr (P == Pivoting::partial) swap_rows(a.columns(strip), pivots, {0, j});
      solve_rows<Diagonal::unit>(TransposedWindow<T>{a.at(0, j), a.ld}, {0, strip.size()}, j,
                                 buffers.l, buffers.u_transposed, room);
      update<Shape::full>(Window<T>{a.at(0, j), a.ld}, rows, {0, strip.size()}, l,
                          buffers.u_transposed, j, room);
    }
    const Index zero = factor_strip<P>(
        a.block(rows, strip), P == Pivoting::partial ? pivots + j : nullptr, j,
        {{l.from(j, j), &buffers.l.block(j)}, buffers.u_transposed, buffers.active});
    if (zero != 0 && first_zero == 0) first_zero = j + zero;
    if constexpr (P == Pivoting::partial) swap_packed_rows(l, j, pivots, strip);
  }
  unpack_lower(l, a);
  return first_zero;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
