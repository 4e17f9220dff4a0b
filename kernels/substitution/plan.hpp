// Which path a substitution takes. Nothing here looks at the machine.
#pragma once

#include "dense/blocking.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

HOTLOOP_INLINE bool is_worth_packing(Index n, Index nrhs) {
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  return nrhs >= (n <= kOwn.small_order ? kOwn.small_packed_vectors : kOwn.packed_vectors);
}

// Without packing, a pass takes so many stored columns.
inline constexpr int kPassColumns = 8;

struct VectorPlan {
  SubstitutionPath path;
  Index threads = 1;
  Index run = 0;  // its unknowns
};

HOTLOOP_INLINE Index vector_threads(Index n) { return n / kTuning.substitution.rows_per_thread; }

// `threads` is how many of vector_threads(n) there are, and at least 1.
HOTLOOP_INLINE VectorPlan plan_vectors(Index n, Index nrhs, Index threads) {
  using enum SubstitutionPath;
  constexpr Index kShortestRun = 2 * kPassColumns;
  if (threads > 1) {
    const Index share = n / (kTuning.substitution.runs_per_thread * threads);
    return {runs_on_team, threads, round_up(share, kShortestRun)};
  }
  if (nrhs == 1 || n <= kTuning.substitution.whole_order) return {whole_vectors};
  return {runs, 1, kShortestRun};
}

struct PanelPlan {
  SubstitutionPath path;
  Index threads;
  Index width;
  Index block_rows;  // of the triangle below a panel, packed at a time
  Index batch;       // right-hand sides at a time
};

HOTLOOP_INLINE Index panel_threads(Index n, Index nrhs) {
  return n * n * nrhs / kTuning.substitution.flops_per_thread;
}

// `threads` is how many of panel_threads(n, nrhs) there are, and at least 1.
template <class T>
HOTLOOP_INLINE PanelPlan plan_panels(Index n, Index nrhs, const Capacities& room, Index threads) {
  using enum SubstitutionPath;
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  // With few right-hand sides, packing the triangle is most of the work. Then it goes through L1,
  // in small blocks of narrow panels.
  const bool is_narrow = n > kOwn.panel_columns && nrhs < kOwn.narrow_panel_vectors;
  const Index widest = is_narrow ? kOwn.narrow_panel_columns : kOwn.panel_columns;
  const Index width = min(round_up(n, kGrain<T>), min(widest, deepest_product<T>(room)));
  // The packed solution gets at most a quarter of the workspace.
  const Index affordable = room.workspace / (4 * kOwn.panel_columns * kBytes<T>);
  const Index batch = min(nrhs, clamp(affordable, kGrain<T>, kOwn.batch_vectors));
  if (threads == 1 && n <= width && nrhs == batch) return {one_panel, 1, width, 0, batch};

  const bool is_few = nrhs * width * kBytes<T> <= room.level2 / 2;
  const Index block_rows = is_few ? 2 * kTileRows<T> : rows_in_half_of<T>(room.level2, width);
  const SubstitutionPath in_one_batch = threads == 1 ? panels : panels_on_team;
  return {nrhs == batch ? in_one_batch : batches, threads, width, n > width ? block_rows : 0,
          batch};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
