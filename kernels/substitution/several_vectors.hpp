// Substitution on one thread, for a problem that packing the factor would slow down. A transposed
// or small factor is one triangle. Any other is read down its columns, in panels:
//
//   X1^T = B1^T L11^-T,   B2 -= L21 X1
#pragma once

#include "dense/unpacked_update.hpp"
#include "substitution/plan.hpp"
#include "substitution/triangle.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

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
[[gnu::noinline]] void solve_by_unpacked_panels(const Factor<T>& factor, const Matrix<T>& b,
                                                const PanelPlan& plan,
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
    update_unpacked(Window<T>{b.data, b.ld}, rows_from_step<D>(steps.end, n), b.cols, l,
                    buffers.x_transposed, steps.size(), buffers.tile_rows);
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
