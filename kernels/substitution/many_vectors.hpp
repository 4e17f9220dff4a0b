// Blocked substitution for many right-hand sides. For each panel of unknowns:
//
//   X1^T = B1^T L11^-T,   B2 -= L21 X1
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "core/trail.hpp"
#include "dense/update.hpp"
#include "substitution/plan.hpp"
#include "substitution/several_vectors.hpp"
#include "substitution/triangle.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct SubstitutionBuffers {
  SubstitutionBuffers(Arena& arena, const PanelPlan& plan)
      : pipeline(arena, 1),
        triangle(TriangleBuffers<T>::take(arena, plan.width, plan.copies_triangle)),
        x_transposed(Packed<T>::take(arena, plan.batch, plan.width)),
        blocks(Packed<T>::take(arena, plan.threads * plan.block_rows, plan.width)) {}

  Pipeline pipeline;
  TriangleBuffers<T> triangle;
  Packed<T> x_transposed;
  Packed<T> blocks;  // of L21, one per thread
};

template <class T, Direction D, bool Transposed>
struct BlockedSubstitution : PanelPlan {
  Factor<T> factor;
  const SubstitutionBuffers<T>& buffers;

  // Rows of the matrix, in their own order, by the columns of a panel.
  [[nodiscard]] StepWindow<T, D, Transposed> panel(Range steps) const {
    const Index first = row_of_step<D>(steps.begin, factor.a.rows);
    const T* corner = Transposed ? factor.a.at(first, 0) : factor.a.at(0, first);
    return {const_cast<T*>(corner), factor.a.ld};  // only read through
  }

  void pack_block(Range steps, Range rows, Packed<T> block) const {
    const auto l = panel(steps);
    const Index end = covering<T>({0, rows.size()}).end;
    const auto pack = [&](Index i, Index j) HOTLOOP_INLINE_LAMBDA {
      TileRow<T> entries;
      l.load(rows.begin + i, j, rows, entries);
      store_packed(block.at(i, j), entries);
    };
    // Down the stored columns.
    if constexpr (Transposed) {
      for (Index i = 0; i < end; i += kWidth<T>) {
        for (Index j = 0; j < width; j += kTileColumns) pack(i, j);
      }
    } else {
      for (Index j = 0; j < width; j += kTileColumns) {
        for (Index i = 0; i < end; i += kWidth<T>) pack(i, j);
      }
    }
  }

  // Lists the tasks for these right-hand sides, as the stages from `stage` on.
  void run(Index& stage, Index rank, Matrix<T> b) const {
    const Index n = b.rows;
    const Range all{0, b.cols};
    for (Index first = 0; first < n; first += width) {
      const Range steps{first, min(first + width, n)};
      const StepTriangle<T, D> triangle(factor, steps, buffers.triangle);
      buffers.pipeline.stage(0, stage++, 1, [&](Index) { triangle.fill_buffers(); });

      const Index strips = min(threads, ceil_div(b.cols, kTileRows<T>));
      buffers.pipeline.stage(0, stage++, strips, [&](Index part) {
        triangle.solve(b, all.part(part, strips, kTileRows<T>), band, buffers.x_transposed, true);
      });
      if (steps.end == n) break;

      const Range later = rows_from_step<D>(steps.end, n);
      const Index row_parts = min(ceil_div(later.size(), block_rows), threads);
      const Index col_parts = min(ceil_div(threads, row_parts), strips);
      buffers.pipeline.stage(0, stage++, row_parts * col_parts, [&](Index part) {
        const Range own = later.part(part / col_parts, row_parts, block_rows);
        const Packed<T> block = buffers.blocks.from(rank * block_rows);
        for (Index top = own.begin; top < own.end; top += block_rows) {
          const Range rows{top, min(top + block_rows, own.end)};
          pack_block(steps, rows, block);
          Sweep<T> next(panel(steps).stored({rows.end, rows.end + block_rows}, {0, width}));
          update_rows<Shape::full>(Window<T>{b.at(top, 0), b.ld}, {0, rows.size()},
                                   all.part(part % col_parts, col_parts, kGrain<T>), block,
                                   buffers.x_transposed, width, FetchBlock<T>{&next});
        }
      });
    }
  }
};

// If there is no workspace, returns `without()`.
template <Direction D, bool Transposed, class T, class Without>
Index substitute_matrix(const Factor<T>& factor, const Matrix<T>& b, Index threads,
                        const Without& without) {
  const PanelPlan plan = plan_panels<T>(b.rows, b.cols, Transposed, capacities(), threads);
  note_path(kSubstitutionPaths, plan.path);
  if (plan.path == SubstitutionPath::one_panel || plan.path == SubstitutionPath::unpacked_panels) {
    return with_workspace<UnpackedBuffers<T>>(
        [&](const UnpackedBuffers<T>& buffers) -> Index {
          solve_by_unpacked_panels<D>(factor, b, plan, buffers);
          return 0;
        },
        without, plan);
  }
  return with_workspace<SubstitutionBuffers<T>>(
      [&](const SubstitutionBuffers<T>& buffers) -> Index {
        const BlockedSubstitution<T, D, Transposed> blocked{plan, factor, buffers};
        run_on_team(plan.threads, [&](Index rank, Index) {
          Index stage = 0;
          for (Index first = 0; first < b.cols; first += plan.batch) {
            blocked.run(stage, rank, b.columns({first, min(first + plan.batch, b.cols)}));
          }
        });
        return 0;
      },
      without, plan);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
