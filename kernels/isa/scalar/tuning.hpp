// Every threshold of the `scalar` variant. core/tuning.hpp says what each means.
//
// None was timed for this variant. They are avx2's, whose file has their origin; those with a
// remark are as many tiles or vectors as there.
#pragma once

#include "core/tuning.hpp"

namespace hotloop::kernels::scalar {

// The register tile: 8 sums, 4 left operands, a right operand and a product, in 16 registers.
inline constexpr int kTileVectors = 4;
inline constexpr int kTileColumns = 2;

inline constexpr Tuning kTuning{
    .product =
        {
            .fmas_per_fetched_line = 24,
            .deepest = 384,
            .tiles_in_level2 = 10,
            .tasks_per_thread = 2,
            .tiles_per_task = 4,
        },
    .panels =
        {
            .roots_alone = 5,
            .roots_on_team = 3,
            .threads_per_block = 2,
            .narrowest = 48,
        },
    .cholesky =
        {
            .tiny_order = 11,
            .one_band_order = 64,
            .entries_per_thread = 140 * 140,
            .band_rows_per_thread = {16, 16},  // four tiles
            .bands_per_thread = 12,
            .team_over_band_threads = 3,
        },
    .lu =
        {
            .tiny_order = 3,                        // an estimate
            .small_rows = {11, 11},                 // a vector is one row
            .small_rows_without_pivoting = {7, 7},  // a vector is one row
            .store_bound_vectors = 32,
            .one_panel_rows = 64,
            .strip_columns = 48,
            .tall_columns = 192,
            .tall_vectors = 40,
            .entries_per_thread = 112 * 112,
            .panel_slowness = 2,
            .entries_per_seat = 48'000,
        },
    .substitution =
        {
            .tile_vectors = {3, 3},
            .tile_vectors_on_team = 8,
            .whole_order = 128,
            .rows_per_thread = 512,
            .runs_per_thread = 3,
            .panel_columns = 192,
            .narrow_panel_columns = 96,
            .narrow_panel_vectors = 64,
            .batch_vectors = 4096,
            .flops_per_thread = 2'000'000,
        },
    .batches =
        {
            .unrolled_cholesky = 4,
            .unrolled_lu = 4,
            .unrolled_lookahead = 6,
            .cholesky_order = {4, 4},  // Zen 3: with one lane, tiles gain nothing
            .lu_order = {4, 4},
            .solve_order = {4, 4},      // Zen 3
            .solve_entries = {32, 32},  // Zen 3
            .entries_per_thread = 8192,
        },
    .positions =
        {
            .prefetch_boxes = 3,
            .prefetch_atoms = 16,
            .boxes_per_thread = 192,
            .packed_bytes_per_thread = 128 << 10,
        },
    .forces =
        {
            .atoms_per_thread = 512,  // an estimate
            .tiles_per_thread = 16,   // an estimate
        },
};

}  // namespace hotloop::kernels::scalar
