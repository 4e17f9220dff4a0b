// Left-looking Cholesky, for a matrix or diagonal block whose whole factor can be packed. Each
// entry of A is read once and written once. It takes a band of rows at a time, by tile columns.
#pragma once

#include "core/pipeline.hpp"
#include "dense/solve.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Factors the Size x Size block at (j, j), after adding `update` to it. Also leaves
// the factor in `l`, with reciprocals on the diagonal.
//
// Small matrices are bound by the chain from one pivot to the next. Eliminating with
// s(i, c) / pivot, as LDL^T does, takes the square roots off that chain. Finishing one column at a
// time keeps few values in registers.
template <int Size, class T, class AnyWindow>
HOTLOOP_INLINE Index factor_diagonal_block(AnyWindow a, Index j, Packed<T> update,
                                           T (&l)[kTileColumns][kTileColumns]) {
  T s[Size][Size];
  T inverses[Size];
  HOTLOOP_UNROLL
  for (int c = 0; c < Size; ++c) {
    HOTLOOP_UNROLL
    for (int i = c; i < Size; ++i) s[i][c] = *a.at(j + i, j + c) + *update.at(i, c);
    HOTLOOP_UNROLL
    for (int k = 0; k < c; ++k) {
      const T multiplier = s[c][k] * inverses[k];
      HOTLOOP_UNROLL
      for (int i = c; i < Size; ++i) s[i][c] = multiply_subtract(multiplier, s[i][k], s[i][c]);
    }
    const T pivot = s[c][c];
    T inverse_root = 1;
    // Beyond these bounds the pivot's reciprocal overflows or loses digits. The root's cannot.
    if (pivot >= kSmallestNormal<T> && pivot <= 1 / kSmallestNormal<T>) [[likely]] {
      inverses[c] = 1 / pivot;
      const T root = *a.at(j + c, j + c) = square_root(pivot);
      l[c][c] = inverse_root = root * inverses[c];
    } else {
      if (!(pivot > 0)) return j + c + 1;
      const T root = *a.at(j + c, j + c) = square_root(pivot);
      HOTLOOP_UNROLL
      for (int i = c + 1; i < Size; ++i) s[i][c] /= root;
      l[c][c] = 1 / root;
      inverses[c] = 1;
    }
    HOTLOOP_UNROLL
    for (int i = c + 1; i < Size; ++i) *a.at(j + i, j + c) = l[i][c] = s[i][c] * inverse_root;
  }
  return 0;
}

// Solves `rows` against the finished rows `earlier`.
template <class T, class AnyWindow>
void solve_band(AnyWindow a, Range rows, Range earlier, PackedTriangle<T> l) {
  for (Index j = earlier.begin; j < earlier.end; j += kTileColumns) {
    for (Index i = rows.begin; i < rows.end; i += kWidth<T>) a.prefetch(i, j + 2 * kTileColumns);
    solve_tile_column<Diagonal::stored>(a, rows, j, l, l.entries);
  }
}

// Finishes `rows`, which have been solved against all earlier ones.
template <class T, class AnyWindow>
Index factor_band(AnyWindow a, Range rows, const PackedTriangle<T>& triangle) {
  const PackedTriangle<T> l = triangle;
  constexpr int kVectors = kGrain<T> / kWidth<T>;
  for (Index j = rows.begin; j < rows.end; j += kTileColumns) {
    const Index top = j & -kWidth<T>;
    alignas(kCacheLine) T slivers[kVectors * kSliverSize<T>];
    store_negated_product<kVectors>(l.entries.from(top), l.entries.from(j), j, slivers);

    const Packed<T> update{slivers + (j - top), kSliverSize<T>};
    const Index failed =
        with_constant<kTileColumns>(rows.end - j, [&]<int Size>() HOTLOOP_INLINE_LAMBDA {
          return factor_diagonal_block<Size>(a, j, update, l.block(j).entry);
        });
    if (failed != 0) return failed;

    // These tiles' products do not depend on the block above, so they run in its shadow.
    solve_tile_column<Diagonal::stored>(a, {j + kTileColumns, rows.end}, j, l, l.entries);
  }
  return 0;
}

template <class T, class AnyWindow>
HOTLOOP_INLINE Index factor_direct(AnyWindow a, Index n, Index height, const PackedTriangle<T>& l) {
  for (Index top = 0; top < n; top += height) {
    const Range rows{top, min(top + height, n)};
    if (top > 0) solve_band(a, rows, {0, top}, l);
    if (const Index failed = factor_band(a, rows, l)) return failed;
  }
  return 0;
}

// Each band is a task, which follows the earlier ones as they finish.
template <class T, class AnyWindow>
void factor_direct_on_team(AnyWindow a, Index n, Index height, PackedTriangle<T> l,
                           const Pipeline& pipeline, Index* failed_column) {
  for (Index band = 0; band * height < n; ++band) {
    pipeline.stage(band, 0, 1, [&](Index) {
      const Range rows{band * height, min((band + 1) * height, n)};
      for (Index earlier = 0; earlier < band; ++earlier) {
        if (!pipeline.await(earlier, 1)) return;
        solve_band(a, rows, {earlier * height, (earlier + 1) * height}, l);
      }
      const Index failed = factor_band(a, rows, l);
      if (failed == 0) return;
      *failed_column = failed;
      pipeline.break_down_at(band);
    });
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
