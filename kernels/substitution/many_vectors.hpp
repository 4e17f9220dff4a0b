// Blocked substitution for many right-hand sides. For each panel of unknowns:
//
//   X1^T = B1^T L11^-T,   B2 -= L21 X1
//
// Packing puts the columns in the order of solving, so all four cases are one lower triangle.
// Positions are "steps": step s is row s going forward, and row n - 1 - s going back.
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "core/trail.hpp"
#include "dense/solve.hpp"
#include "dense/update.hpp"
#include "substitution/plan.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// A window whose column j is step j of `steps`, and zero after the last.
template <class T, Direction D, bool Transposed>
struct StepWindow {
  T* first_step;
  Index ld;
  Index steps;

  static constexpr Index kSign = D == Direction::forward ? 1 : -1;

  [[nodiscard]] HOTLOOP_INLINE T* at(Index i, Index j) const {
    return first_step + (Transposed ? i * ld + kSign * j : i + kSign * j * ld);
  }

  [[nodiscard]] HOTLOOP_INLINE Matrix<T> stored(Range i, Range j) const {
    T* const corner = at(i.begin, D == Direction::forward ? j.begin : j.end - 1);
    return Transposed ? Matrix<T>{corner, j.size(), i.size(), ld}
                      : Matrix<T>{corner, i.size(), j.size(), ld};
  }

  HOTLOOP_INLINE void load(Index i, Index j, Range rows, TileRow<T>& out) const {
    if (j + kTileColumns > steps) [[unlikely]] {
      T slivers[2 * kSliverSize<T>];
      return load_packed(stage_ragged(*this, i, rows, slivers), out);
    }
    load_whole(i, j, rows, out);
  }

  HOTLOOP_INLINE void store(Index i, Index j, Range rows, TileRow<T>& in) const {
    if (j + kTileColumns > steps) [[unlikely]] {
      T slivers[2 * kSliverSize<T>];
      store_packed(slivers + kSliverSize<T>, in);
      return store_ragged(*this, i, rows, slivers);
    }
    store_whole(i, j, rows, in);
  }

  // A ragged last tile is cut from the whole one that ends at the last step. Returns where it is.
  [[gnu::noinline]] static T* stage_ragged(StepWindow w, Index i, Range rows, T* slivers) {
    TileRow<T> last;
    for (Vec<T>& column : last) column = Vec<T>::broadcast(0);
    store_packed(slivers + kSliverSize<T>, last);
    T* const ragged = slivers + kSliverSize<T> - w.steps % kTileColumns * kWidth<T>;
    if (w.steps < kTileColumns) {
      store_packed(slivers, last);
      w.for_each_entry(i, rows, [&](T* entry, Index place) { ragged[place] = *entry; });
    } else {
      w.load_whole(i, w.steps - kTileColumns, rows, last);
      store_packed(slivers, last);
    }
    return ragged;
  }

  // Likewise; the tile to store is the second of `slivers`.
  [[gnu::noinline]] static void store_ragged(StepWindow w, Index i, Range rows, T* slivers) {
    T* const ragged = slivers + kSliverSize<T>;
    if (w.steps < kTileColumns) {
      return w.for_each_entry(i, rows, [&](T* entry, Index place) { *entry = ragged[place]; });
    }
    const Index count = w.steps % kTileColumns;
    TileRow<T> last;
    w.load_whole(i, w.steps - count - kTileColumns, rows, last);
    store_packed(slivers, last);
    load_packed(slivers + count * kWidth<T>, last);
    w.store_whole(i, w.steps - kTileColumns, rows, last);
  }

  HOTLOOP_INLINE void load_whole(Index i, Index j, Range rows, TileRow<T>& out) const {
    if constexpr (Transposed) {
      ascending(j).load(i, 0, rows, out);
      put_in_step_order(out);
    } else {
      Window<T>{first_step, kSign * ld}.load(i, j, rows, out);
    }
  }

  HOTLOOP_INLINE void store_whole(Index i, Index j, Range rows, TileRow<T>& in) const {
    static_assert(Transposed);
    put_in_step_order(in);
    ascending(j).store(i, 0, rows, in);
  }

  [[nodiscard]] HOTLOOP_INLINE TransposedWindow<T> ascending(Index j) const {
    return {at(0, D == Direction::forward ? j : j + kTileColumns - 1), ld};
  }

  HOTLOOP_INLINE static void put_in_step_order(TileRow<T>& x) {
    if constexpr (D == Direction::back) {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns / 2; ++c) {
        const Vec<T> low = x[c];
        x[c] = x[kTileColumns - 1 - c];
        x[kTileColumns - 1 - c] = low;
      }
    }
  }

  template <class F>
  HOTLOOP_INLINE void for_each_entry(Index i, Range rows, const F& f) const {
    const Range lanes = lanes_within<T>(rows, i);
    for (Index c = 0; c < steps; ++c) {
      for (Index lane = lanes.begin; lane < lanes.end; ++lane) {
        f(at(i + lane, c), c * kWidth<T> + lane);
      }
    }
  }
};

template <class T>
struct SubstitutionBuffers {
  SubstitutionBuffers(Arena& arena, Index width, Index block_rows, Index nrhs, Index threads)
      : pipeline(arena, 1),
        triangle(PackedTriangle<T>::take(arena, width, width)),
        x_transposed(Packed<T>::take(arena, nrhs, width)),
        blocks(Packed<T>::take(arena, threads * block_rows, width)) {}

  Pipeline pipeline;
  PackedTriangle<T> triangle;
  Packed<T> x_transposed;
  Packed<T> blocks;  // of L21, one per thread
};

template <class T, Direction D, bool Transposed>
struct BlockedSubstitution {
  Factor<T> factor;
  Index width;
  Index block_rows;
  Index threads;
  const Capacities& room;
  const SubstitutionBuffers<T>& buffers;

  [[nodiscard]] Index row(Index step) const {
    return D == Direction::forward ? step : factor.a.rows - 1 - step;
  }

  // Rows of the matrix, in their own order, by the columns of a panel.
  [[nodiscard]] StepWindow<T, D, Transposed> panel(Range steps) const {
    const Index first = row(steps.begin);
    const T* corner = Transposed ? factor.a.at(first, 0) : factor.a.at(0, first);
    return {const_cast<T*>(corner), factor.a.ld, steps.size()};  // only read through
  }

  void pack_triangle(Range steps) const {
    const auto l = panel(steps);
    const PackedTriangle<T> triangle = buffers.triangle;
    for (Index j = 0; j < steps.size(); j += kTileColumns) {
      const Index size = min(kTileColumns, steps.size() - j);
      DiagonalBlock<T>& block = triangle.block(j);
      for (Index i = 0; i < kTileColumns; ++i) {
        const Index source = row(steps.begin + j + i);
        for (Index c = 0; c < i; ++c) block.entry[i][c] = i < size ? *l.at(source, j + c) : 0;
        const bool stored = i < size && factor.diagonal == Diagonal::stored;
        block.entry[i][i] = stored ? 1 / *l.at(source, j + i) : 1;
      }
      const Range below{j + kTileColumns, steps.size()};
      if (below.size() <= 0) break;
      const Range cover = covering<T>(below);
      for (Index i = cover.begin; i < cover.end; i += kWidth<T>) {
        TileRow<T> entries;
        load_steps(l, steps.begin + i, j, lanes_within<T>(below, i), entries);
        store_packed(triangle.entries.at(i, j), entries);
      }
    }
  }

  // A tile row whose lanes are the steps from `step` on.
  HOTLOOP_INLINE void load_steps(StepWindow<T, D, Transposed> l, Index step, Index j, Range lanes,
                                 TileRow<T>& out) const {
    if constexpr (D == Direction::forward) {
      l.load(step, j, {step + lanes.begin, step + lanes.end}, out);
    } else {
      const Index end = row(step) + 1;
      l.load(end - kWidth<T>, j, {end - lanes.end, end - lanes.begin}, out);
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) out[c] = out[c].reversed();
    }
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

  // A small solve takes less time than listing its tasks would.
  void run_one_panel(Matrix<T> b) const {
    pack_triangle({0, b.rows});
    solve_rows<Diagonal::stored>(StepWindow<T, D, true>{b.at(row(0), 0), b.ld, b.rows}, {0, b.cols},
                                 b.rows, buffers.triangle, buffers.x_transposed, room);
  }

  // Lists the tasks for these right-hand sides, as the stages from `stage` on.
  void run(PipelineWorker& worker, Index& stage, Index rank, Matrix<T> b) const {
    const Index n = b.rows;
    const Range all{0, b.cols};
    for (Index first = 0; first < n; first += width) {
      const Range steps{first, min(first + width, n)};
      worker.stage(0, stage++, 1, [&](Index) { pack_triangle(steps); });

      const StepWindow<T, D, true> x{b.at(row(first), 0), b.ld, steps.size()};
      const Index strips = min(threads, ceil_div(b.cols, kTileRows<T>));
      worker.stage(0, stage++, strips, [&](Index part) {
        solve_rows<Diagonal::stored>(x, all.part(part, strips, kTileRows<T>), steps.size(),
                                     buffers.triangle, buffers.x_transposed, room);
      });
      if (steps.end == n) break;

      const Range later = D == Direction::forward ? Range{steps.end, n} : Range{0, n - steps.end};
      const Index row_parts = min(ceil_div(later.size(), block_rows), threads);
      const Index col_parts = min(ceil_div(threads, row_parts), strips);
      worker.stage(0, stage++, row_parts * col_parts, [&](Index part) {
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
Index substitute_matrix(const Factor<T>& factor, Matrix<T> b, const Without& without) {
  const Capacities& room = capacities();
  const PanelPlan plan =
      plan_panels<T>(b.rows, b.cols, room, claim_threads(panel_threads(b.rows, b.cols)));
  note_path(kSubstitutionPaths, plan.path);
  return with_workspace<SubstitutionBuffers<T>>(
      [&](const SubstitutionBuffers<T>& buffers) -> Index {
        const BlockedSubstitution<T, D, Transposed> blocked{
            factor, plan.width, plan.block_rows, plan.threads, room, buffers};
        if (plan.path == SubstitutionPath::one_panel) {
          blocked.run_one_panel(b);
          return 0;
        }
        run_on_team(plan.threads, [&](Index rank, Index) {
          PipelineWorker worker(buffers.pipeline);
          Index stage = 0;
          for (Index first = 0; first < b.cols; first += plan.batch) {
            blocked.run(worker, stage, rank, b.columns({first, min(first + plan.batch, b.cols)}));
          }
        });
        return 0;
      },
      without, plan.width, plan.block_rows, plan.batch, plan.threads);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
