// Every threshold of the `neon` variant. core/tuning.hpp says what each means.
//
// None was timed on an Arm processor. The tile has as many entries as avx2's, so most are avx2's,
// whose file has their origin.
#pragma once

#include "core/tuning.hpp"

namespace hotloop::kernels::neon {

// The register tile: 24 sums, 6 left operands and a right operand take 31 of the 32 registers.
// Neoverse V1 and V2 need 16 sums to keep their four FMA units busy.
inline constexpr int kTileVectors = 6;
inline constexpr int kTileColumns = 4;

inline constexpr Tuning kTuning{
    .product =
        {
            .fmas_per_fetched_line = 48,  // as many flops as there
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
            .tiny_order = 12,
            .one_band_order = 64,
            .entries_per_thread = 140 * 140,
            .band_rows_per_thread = {96, 48},
            .bands_per_thread = 12,
            .team_over_band_threads = 3,
        },
    .lu =
        {
            .tiny_order = 6,
            .small_rows = {32, 20},  // the column and its multipliers stay in registers
            .small_rows_without_pivoting = {28, 16},
            .store_bound_vectors = 32,
            .one_panel_rows = 64,
            .strip_columns = 48,
            .tall_columns = 192,
            .tall_vectors = 80,  // as many rows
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
            .unrolled_cholesky = 6,
            .unrolled_lu = 8,
            .unrolled_lookahead = 6,
            .cholesky_order = {32, 32},
            .lu_order = {32, 32},
            .solve_order = {32, 32},
            .solve_entries = {192, 96},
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
            .atoms_per_thread = 512,
            .tiles_per_thread = 16,
        },
};

}  // namespace hotloop::kernels::neon
