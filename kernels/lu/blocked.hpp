// Right-looking blocked LU, with or without pivoting. For each panel:
//
//   [A11 A12]      P [A11; A21] = [L11; L21] U11
//   [A21 A22]      U12 = L11^-1 (P A12),   A22 -= L21 U12
#pragma once

#include "core/pipeline.hpp"
#include "dense/update.hpp"
#include "lu/panel.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct EliminationBuffers {
  EliminationBuffers(Arena& arena, Index rows, Index cols, Index width, Index threads)
      : pipeline(arena, ceil_div(cols, width)),
        u_transposed(Packed<T>::take(arena, threads > 1 ? cols : width, width)) {
    panels[0] = panels[1] = PanelBuffers<T>::take(arena, rows, width);
    // A team factors the next panel while it still updates with this one.
    if (threads > 1) panels[1].l = PackedTriangle<T>::take(arena, rows, width);
  }

  Pipeline pipeline;
  Packed<T> u_transposed;     // U12: a place for each block, or one that a lone thread reuses
  PanelBuffers<T> panels[2];  // a panel's top row is row 0 here
};

// Block j is a block column. Its stages are a solve and an update by each of panels 0 ... j - 1,
// then its own factorization, then the swaps of the later panels.
template <Pivoting P, class T>
struct BlockedElimination {
  Matrix<T> a;
  std::int32_t* pivots;
  Index width;
  Index threads;
  const Capacities& room;
  const EliminationBuffers<T>& buffers;
  Index* first_zero;

  void run() const {
    PipelineWorker worker(buffers.pipeline);
    factor(worker, 0);
    for (Index k = 0; k + 1 < blocks(); ++k) {
      if (threads == 1) {
        apply_panel(worker, k, {k + 1, blocks()}, 1);
        factor(worker, k + 1);
      } else {
        // Look-ahead: one thread factors the next panel while the others update the rest.
        apply_panel(worker, k, {k + 1, k + 2}, 1);
        factor(worker, k + 1);
        apply_panel(worker, k, {k + 2, blocks()}, threads);
      }
    }
    if constexpr (P == Pivoting::partial) {
      for (Index j = 0; j + 1 < blocks(); ++j) apply_later_swaps(worker, j);
    }
  }

  [[nodiscard]] Index blocks() const { return ceil_div(a.cols, width); }
  [[nodiscard]] Range columns(Index j) const { return {j * width, min((j + 1) * width, a.cols)}; }
  [[nodiscard]] Packed<T> packed_u(Index j) const {
    return buffers.u_transposed.from(threads > 1 ? j * width : 0);
  }

  void factor(PipelineWorker& worker, Index k) const {
    worker.stage(k, 2 * k, 1, [&](Index) {
      if (!buffers.pipeline.is_sound(k)) return;
      // Panel k - 2 has this buffer until all its updates are done.
      for (Index j = k + 1; j < blocks(); ++j) buffers.pipeline.await(j, 2 * (k - 1));
      const Index top = k * width;
      const Matrix<T> panel = a.block({top, a.rows}, columns(k));
      const Index zero = factor_panel<P>(panel, P == Pivoting::partial ? pivots + top : nullptr,
                                         strip_columns<T>(panel.rows, panel.cols, room),
                                         buffers.panels[k % 2], room);
      if constexpr (P == Pivoting::partial) {
        for (Index i = top; i < columns(k).end; ++i) pivots[i] += static_cast<std::int32_t>(top);
      }
      if (zero == 0 || *first_zero != 0) return;
      *first_zero = top + zero;
      if constexpr (P == Pivoting::none) buffers.pipeline.break_down_at(k);
    });
  }

  // Takes `batch` blocks at a time: enough that no thread waits for a solve, and few enough that
  // the update finds them in cache.
  void apply_panel(PipelineWorker& worker, Index k, Range targets, Index batch) const {
    for (Index first = targets.begin; first < targets.end; first += batch) {
      const Range some{first, min(first + batch, targets.end)};
      for (Index j = some.begin; j < some.end; ++j) solve(worker, k, j, some.size());
      for (Index j = some.begin; j < some.end; ++j) update_block(worker, k, j, targets.size());
    }
  }

  void solve(PipelineWorker& worker, Index k, Index j, Index peers) const {
    const Range cols{0, columns(j).size()};
    const Index parts = clamp(threads / peers, 1, ceil_div(cols.size(), kTileRows<T>));
    worker.stage(j, 2 * k, parts, [&](Index part) {
      if (!buffers.pipeline.await(k, 2 * k + 1)) return;
      const Matrix<T> block = a.columns(columns(j));
      const Range own = cols.part(part, parts, kTileRows<T>);
      for (Index col = own.begin; col < own.end; col += kTileRows<T>) {
        const Range strip{col, min(col + kTileRows<T>, own.end)};
        if constexpr (P == Pivoting::partial) swap_rows(block.columns(strip), pivots, columns(k));
        // Swaps are bound by cache misses, and touch most lines of their columns.
        Sweep<T> next(block.block({k * width, a.rows}, {strip.end, strip.end + kTileRows<T>}));
        solve_strip<Diagonal::unit>(TransposedWindow<T>{block.at(k * width, 0), a.ld}, strip, width,
                                    buffers.panels[k % 2].l, packed_u(j), FetchBlock<T>{&next});
      }
    });
  }

  void update_block(PipelineWorker& worker, Index k, Index j, Index peers) const {
    const Range rows{width, a.rows - k * width};
    const Index parts = parts_for<T>(rows, peers, threads);
    worker.stage(j, 2 * k + 1, parts, [&](Index part) {
      if (!buffers.pipeline.is_sound(k)) return;
      update<Shape::full>(Window<T>{a.at(k * width, j * width), a.ld},
                          rows.part(part, parts, kTileRows<T>), {0, columns(j).size()},
                          buffers.panels[k % 2].l.entries, packed_u(j), width, room);
    });
  }

  // Left until the end, so that each column of L passes through the cache once.
  void apply_later_swaps(PipelineWorker& worker, Index j) const {
    const Index parts = ceil_div(threads, blocks() - 1);
    worker.stage(j, 2 * j + 1, parts, [&](Index part) {
      buffers.pipeline.await(blocks() - 1, 2 * blocks() - 1);
      swap_rows(a.columns(columns(j).part(part, parts, kTileColumns)), pivots,
                {columns(j).end, a.cols});
    });
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
