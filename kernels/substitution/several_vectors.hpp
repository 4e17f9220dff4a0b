// Substitution on one thread, for a problem that packing the factor would slow down. A transposed
// or small factor is one triangle. Any other is read down its columns, in panels:
//
//   X1^T = B1^T L11^-T,   B2 -= L21 X1
#pragma once

#include "substitution/plan.hpp"
#include "substitution/triangle.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// b -= l x, for a tile's rows of l and b, and `Sides` of x's right-hand sides. It can leave those
// rows of l in `copy`, with no gaps.
template <int Sides, bool Copies = false, class T>
[[gnu::noinline]] void subtract_from_tile(Window<T> b, Window<const T> l, const Packed<T>& known,
                                          Index depth, T* copy = nullptr) {
  const Packed<T> x = known;
  Vec<T> sums[Sides][kTileVectors];
  HOTLOOP_UNROLL
  for (int c = 0; c < Sides; ++c) {
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) sums[c][v] = Vec<T>::load(b.at(v * kWidth<T>, c));
    __builtin_prefetch(b.at(kWidth<T>, c + kTileColumns));
    __builtin_prefetch(b.at(kTileRows<T> - 1, c + kTileColumns));
  }
  const auto step = [&](Index k) HOTLOOP_INLINE_LAMBDA {
    Vec<T> column[kTileVectors];
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) {
      column[v] = Vec<T>::load(l.at(v * kWidth<T>, k));
      if constexpr (Copies) column[v].store(copy + k * kTileRows<T> + v * kWidth<T>);
    }
    HOTLOOP_UNROLL
    for (int c = 0; c < Sides; ++c) {
      const Vec<T> factor = Vec<T>::broadcast(*x.at(c, k));
      HOTLOOP_UNROLL
      for (int v = 0; v < kTileVectors; ++v) sums[c][v].subtract_product(column[v], factor);
    }
  };
  if (depth % 2 != 0) step(0);
  for (Index k = depth % 2; k < depth; k += 2) {
    step(k);
    step(k + 1);
  }
  HOTLOOP_UNROLL
  for (int c = 0; c < Sides; ++c) {
    HOTLOOP_UNROLL
    for (int v = 0; v < kTileVectors; ++v) sums[c][v].store(b.at(v * kWidth<T>, c));
  }
}

template <class T>
struct UnpackedBuffers {
  HOTLOOP_INLINE UnpackedBuffers(Arena& arena, const PanelPlan& plan)
      : triangle(TriangleBuffers<T>::take(arena, plan.width, plan.copies_triangle)),
        x_transposed(Packed<T>::take(arena, plan.batch + kWidth<T>, plan.width)),
        tile_rows(arena.take<T>(plan.block_rows * plan.width)) {}

  TriangleBuffers<T> triangle;
  Packed<T> x_transposed;
  T* tile_rows;  // of L21
};

template <Direction D, class T>
void solve_by_unpacked_panels(const Factor<T>& factor, const Matrix<T>& b, const PanelPlan& plan,
                              const UnpackedBuffers<T>& buffers) {
  const Index n = b.rows;
  // The short panel comes first, so that the rows after each are whole tiles.
  for (Range steps{0, (n - 1) % plan.width + 1}; steps.end <= n;
       steps = {steps.end, steps.end + plan.width}) {
    const StepTriangle<T, D> triangle(factor, steps, buffers.triangle);
    triangle.fill_buffers();
    triangle.solve(b, {0, b.cols}, plan.band, buffers.x_transposed, plan.width < n);

    const Window<const T> l{factor.a.at(0, row_of_step<D>(steps.begin, n)),
                            kStepSign<D> * factor.a.ld};
    const Range later = rows_from_step<D>(steps.end, n);
    for (Index i = later.begin; i < later.end; i += kTileRows<T>) {
      Window<const T> rows = shifted(l, i, 0);
      Index j = 0;
      // Columns that lie a power of two apart would not stay in L1.
      if (b.cols > kTileColumns) {
        subtract_from_tile<kTileColumns, true>(Window<T>{b.at(i, 0), b.ld}, rows,
                                               buffers.x_transposed, steps.size(),
                                               buffers.tile_rows);
        rows = {buffers.tile_rows, kTileRows<T>};
        j = kTileColumns;
      }
      for (; j < b.cols; j += kTileColumns) {
        with_constant<kTileColumns>(b.cols - j, [&]<int Sides>() HOTLOOP_INLINE_LAMBDA {
          subtract_from_tile<Sides>(Window<T>{b.at(i, j), b.ld}, rows, buffers.x_transposed.from(j),
                                    steps.size());
        });
      }
    }
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
