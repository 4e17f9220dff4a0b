// What an instruction set's tuning.hpp must say. These numbers decide speed, never rightness.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

struct ByPrecision {
  Index f32;
  Index f64;

  template <class T>
  [[nodiscard]] HOTLOOP_INLINE constexpr Index of() const {
    return kBytes<T> == 4 ? f32 : f64;
  }
};

// A thread is started for each whole share of the work that is named `..._per_thread`.
struct Tuning {
  struct Product {
    Index fmas_per_fetched_line;  // how fast the inner loop prefetches
    Index deepest;                // the most columns that one product sums over
    Index tiles_in_level2;        // how many left tiles of that depth half of L2 must hold
    Index tasks_per_thread;       // into how many parts a team cuts a round of updates
    Index tiles_per_task;         // and the fewest tiles of rows in one
  } product;

  // Wider panels make fewer passes over the matrix, and are slower to factor. They follow one
  // another, so a team needs narrower ones.
  struct Panels {
    Index roots_alone;  // the width, in multiples of sqrt(n)
    Index roots_on_team;
    Index threads_per_block;  // at most, until panels are the narrowest
    Index narrowest;
  } panels;

  struct Cholesky {
    Index tiny_order;      // up to here, unrolled scalar code is ahead of tiles
    Index one_band_order;  // up to here, the caches are not asked
    Index entries_per_thread;
    // Bands finish one after another, so they keep only a few threads busy.
    ByPrecision band_rows_per_thread;
    Index bands_per_thread;
    Index team_over_band_threads;  // beyond this ratio, panels take over
  } cholesky;

  struct Lu {
    Index tiny_order;  // up to here, an entry in each register is ahead of whole columns
    // Up to here, whole columns are ahead of tiles, which catch up sooner with no rows to swap.
    // At most 64.
    ByPrecision small_rows;
    ByPrecision small_rows_without_pivoting;
    // While more vectors are left to update, their stores take longer than finding a pivot.
    Index store_bound_vectors;
    Index one_panel_rows;  // up to here, the caches are not asked
    Index strip_columns;   // whole tiles, in both precisions
    // A matrix is factored in place up to this width, if it has so many vectors of rows beyond
    // twice its width.
    Index tall_columns;
    Index tall_vectors;
    Index entries_per_thread;
    Index panel_slowness;    // how many blocks are updated in the time that one is factored
    Index entries_per_seat;  // of a panel's crew, which meets for every column
  } lu;

  struct Substitution {
    ByPrecision tile_vectors;    // from so many right-hand sides on, one in each lane is ahead
    Index tile_vectors_on_team;  // which packs the factor
    // Without tiles.
    Index whole_order;  // up to here, each right-hand side goes through the whole triangle
    Index rows_per_thread;
    Index runs_per_thread;
    // With them.
    Index panel_columns;         // whole tiles, like half of the next
    Index narrow_panel_columns;  // where reading the factor is most of the work,
    Index narrow_panel_vectors;  // which is under so many right-hand sides
    Index batch_vectors;         // the most that are solved together
    Index flops_per_thread;
  } substitution;

  // With a matrix in each lane.
  struct Batches {
    Index unrolled_cholesky;  // up to these orders, each has code of its own
    Index unrolled_lu;
    Index unrolled_lookahead;    // how many groups ahead that code prefetches
    ByPrecision cholesky_order;  // beyond these, one matrix at a time is ahead. At most 32
    ByPrecision lu_order;
    ByPrecision solve_order;
    ByPrecision solve_entries;  // of each B
    Index entries_per_thread;
  } batches;

  struct Positions {
    Index prefetch_boxes;  // how far ahead
    Index prefetch_atoms;  // of each box
    Index boxes_per_thread;
    Index packed_bytes_per_thread;  // of r
  } positions;

  struct Forces {
    Index atoms_per_thread;
    Index tiles_per_thread;  // in a stage of a team's sweep. Fewer keep more in the caches
  } forces;
};

}  // namespace hotloop::kernels
