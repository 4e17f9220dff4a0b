// Which path a substitution takes. Nothing here looks at the machine.
#pragma once

#include "dense/blocking.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

HOTLOOP_INLINE Index substitution_threads(Index n, Index nrhs) {
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  if (nrhs < kOwn.tile_vectors_on_team) return n / kOwn.rows_per_thread;
  return n * n * nrhs / kOwn.flops_per_thread;
}

// Here and below, `threads` is how many of substitution_threads there are, and at least 1.
template <class T>
HOTLOOP_INLINE bool takes_tiles(Index nrhs, Index threads) {
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  return nrhs >= (threads > 1 ? kOwn.tile_vectors_on_team : kOwn.tile_vectors.of<T>());
}

// Without tiles, a pass takes so many stored columns.
inline constexpr int kPassColumns = 8;

struct VectorPlan {
  SubstitutionPath path;
  Index threads = 1;
  Index run = 0;  // its unknowns
};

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
  Index band;   // right-hand sides that go through a panel's triangle together
  Index batch;  // and that are packed together
  bool copies_triangle;
  Index block_rows = 0;  // below a panel, packed at a time
};

// A band stays in L1 if its triangle can stream from L2, and otherwise in L2.
template <class T>
HOTLOOP_INLINE Index band_vectors(Index width, const Capacities& room) {
  constexpr Index kPadded = 16;  // narrower rows take about as much room, once packed
  const bool streams_from_level2 = width * width * kBytes<T> <= room.level2;
  return rows_in_half_of<T>(streams_from_level2 ? room.level1 : room.level2, max(width, kPadded));
}

// Of a transposed factor, whose rows lie along its stored columns. 0 if one panel is too wide.
template <class T>
HOTLOOP_INLINE Index band_of_whole_triangle(Index n, Index nrhs, const Capacities& room) {
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  const bool is_one_band = nrhs < kOwn.narrow_panel_vectors && n > kOwn.panel_columns;
  if (!is_one_band && room.level2 / 2 < 2 * kTileRows<T> * n * kBytes<T>) return 0;
  const Index band = is_one_band ? nrhs : band_vectors<T>(n, room);
  return (band + 2 * kGrain<T>)*n * kBytes<T> <= room.workspace / 2 ? band : 0;
}

template <class T>
HOTLOOP_INLINE PanelPlan plan_panels(Index n, Index nrhs, bool is_transposed,
                                     const Capacities& room, Index threads) {
  using enum SubstitutionPath;
  constexpr Tuning::Substitution kOwn = kTuning.substitution;
  if (threads == 1 && (is_transposed || n <= kOwn.narrow_panel_columns)) {
    const Index band = band_of_whole_triangle<T>(n, nrhs, room);
    if (band > 0) return {one_panel, 1, n, band, min(nrhs, band), false};
  }

  // With few right-hand sides, reading the factor is most of the work. Then it goes through L1, in
  // small blocks of narrow panels.
  const bool is_narrow = nrhs < kOwn.narrow_panel_vectors;
  const Index widest = !is_narrow            ? kOwn.panel_columns
                       : nrhs > kTileColumns ? kOwn.narrow_panel_columns
                                             : kOwn.narrow_panel_columns / 2;
  const Index width = min(widest, deepest_product<T>(room));
  const Index band = band_vectors<T>(width, room);
  const Index solution_bytes = nrhs * width * kBytes<T>;
  if (threads == 1 && !is_transposed && solution_bytes <= min(room.level2, room.workspace / 4)) {
    return {unpacked_panels, 1, width, band, nrhs, !is_narrow, kTileRows<T>};
  }

  // The packed solution gets at most a quarter of the workspace.
  const Index affordable = room.workspace / (4 * kOwn.panel_columns * kBytes<T>);
  const Index batch = min(nrhs, clamp(affordable, kGrain<T>, kOwn.batch_vectors));
  const Index block_rows =
      solution_bytes <= room.level2 / 2 ? 2 * kTileRows<T> : rows_in_half_of<T>(room.level2, width);
  const SubstitutionPath in_one_batch = threads == 1 ? panels : panels_on_team;
  return {nrhs == batch ? in_one_batch : batches,
          threads,
          width,
          band,
          batch,
          !is_transposed,
          n > width ? block_rows : 0};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
