// Right-looking blocked LU, with or without pivoting. For each panel:
//
//   [A11 A12]      P [A11; A21] = [L11; L21] U11
//   [A21 A22]      U12 = L11^-1 (P A12),   A22 -= L21 U12
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "dense/elimination_panel.hpp"
#include "dense/elimination_small.hpp"
#include "dense/unblocked.hpp"
#include "dense/update.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct SinglePanelBuffers : PanelBuffers<T> {
  HOTLOOP_INLINE SinglePanelBuffers(Arena& arena, Index rows, Index cols)
      : PanelBuffers<T>(PanelBuffers<T>::take(arena, rows, cols)) {}
};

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
      const Index zero =
          factor_panel<P>(a.block({top, a.rows}, columns(k)),
                          P == Pivoting::partial ? pivots + top : nullptr, buffers.panels[k % 2]);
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
                          buffers.panels[k % 2].l.entries, packed_u(j), width);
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

template <class T>
[[gnu::noinline]] Index eliminate_in_place(Matrix<T> a, std::int32_t* pivots) {
  return factor_unblocked(a, pivots);
}

// The copy of a matrix that is a few vectors high.
template <class T, int Rows>
struct SmallCopy {
  using Columns = T[Rows][Rows];
  HOTLOOP_INLINE explicit SmallCopy(Arena& arena) : columns(arena.take<Columns>(1)) {}
  Columns* columns;
};

// Apart from its caller and without aliases, this is as fast as it is with a copy on the stack.
template <Pivoting P, int Vectors, class T, int Rows>
[[gnu::noinline]] Index factor_small_in(T (&__restrict copy)[Rows][Rows], const Matrix<T>& a,
                                        std::int32_t* pivots) {
  return factor_small<P, Vectors>(a, pivots, copy);
}

template <Pivoting P, int Vectors, class T>
[[gnu::noinline]] Index eliminate_small(const Matrix<T>& a, std::int32_t* pivots) {
  using Copy = SmallCopy<T, Vectors * kWidth<T>>;
  if constexpr (kBytes<typename Copy::Columns> <= kLargestStackArray) {
    alignas(kCacheLine) typename Copy::Columns copy;
    return factor_small<P, Vectors>(a, pivots, copy);
  } else {
    return with_workspace<Copy>(
        [&](Copy copy)
            HOTLOOP_INLINE_LAMBDA { return factor_small_in<P, Vectors>(*copy.columns, a, pivots); },
        [&]() HOTLOOP_INLINE_LAMBDA { return eliminate_in_place(a, pivots); });
  }
}

template <Pivoting P, class T>
[[gnu::noinline]] Index eliminate_by_tiles(Matrix<T> a, std::int32_t* pivots) {
  const auto in_place = [&]() HOTLOOP_INLINE_LAMBDA { return eliminate_in_place(a, pivots); };
  // A second thread gains from n = 150 on Zen 3, and from 230 with Zen 4's large tiles.
  const Index threads = threads_for(a.cols * a.cols, kLargeTile ? 160 * 160 : 112 * 112);
  if (threads == 1 &&
      (a.rows <= 64 || a.rows * (a.cols + kTileColumns) * kBytes<T> <= caches().level2)) {
    return with_workspace<SinglePanelBuffers<T>>(
        [&](PanelBuffers<T> buffers)
            HOTLOOP_INLINE_LAMBDA { return factor_panel<P>(a, pivots, buffers); },
        in_place, a.rows, a.cols);
  }
  const Index packed_rows = (threads > 1 ? 2 * a.rows + a.cols : a.rows) + 2 * deepest_product<T>();
  const Index width = panel_width<T>(a.cols, packed_rows, threads, kTileColumns);
  // Only a matrix of some 300,000 rows or more leaves no room for a packed panel.
  if (width == 0) return in_place();
  return with_workspace<EliminationBuffers<T>>(
      [&](const EliminationBuffers<T>& buffers) {
        Index first_zero = 0;
        const BlockedElimination<P, T> blocked{a, pivots, width, threads, buffers, &first_zero};
        run_on_team(threads, [&](Index, Index) { blocked.run(); });
        return first_zero;
      },
      in_place, a.rows, a.cols, width, threads);
}

// Factors `a`, which is not empty and has no more columns than rows. Returns the first zero pivot's
// column, or 0.
template <Pivoting P, class T>
HOTLOOP_INLINE Index eliminate(const Matrix<T>& a, std::int32_t* pivots) {
  if (a.rows > kSmallRows<P, T>) return eliminate_by_tiles<P>(a, pivots);
  return with_constant<ceil_div(kSmallRows<P, T>, kWidth<T>)>(
      ceil_div(a.rows, kWidth<T>),
      [&]<int Vectors>() HOTLOOP_INLINE_LAMBDA { return eliminate_small<P, Vectors>(a, pivots); });
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
