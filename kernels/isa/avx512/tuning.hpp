// Every threshold of the `avx512` variant. core/tuning.hpp says what each means.
//
// A processor's name means that the value was chosen by timing the kernel there, on one or two
// cores. The others are avx2's, whose file has their origin.
#pragma once

#include "core/tuning.hpp"

namespace hotloop::kernels::avx512 {

// The register tile: 24 sums, 3 left operands and a right operand take 28 of the 32 registers.
// So large a tile takes larger problems to pay, and leaves threads less work to share.
inline constexpr int kTileVectors = 3;
inline constexpr int kTileColumns = 8;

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
            .tiny_order = 13,  // Zen 4
            .one_band_order = 64,
            .entries_per_thread = 160 * 160,     // Zen 4, where a second thread gains from n = 290
            .band_rows_per_thread = {144, 144},  // Zen 4
            .bands_per_thread = 12,
            .team_over_band_threads = 3,
        },
    .lu =
        {
            .tiny_order = 5,                          // an estimate
            .small_rows = {64, 64},                   // Zen 4
            .small_rows_without_pivoting = {56, 48},  // Zen 4
            .store_bound_vectors = 32,
            .one_panel_rows = 64,
            .strip_columns = 48,  // Ice Lake, where 24 to 144 do as well
            .tall_columns = 192,
            .tall_vectors = 40,
            .entries_per_thread = 160 * 160,  // Zen 4, where a second thread gains from n = 230
            .panel_slowness = 2,
            .entries_per_seat = 48'000,
        },
    .substitution =
        {
            .tile_vectors = {6, 5},     // an estimate
            .tile_vectors_on_team = 8,  // Zen 4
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
            .unrolled_lu = 6,  // so that its frame fits a small stack
            .unrolled_lookahead = 6,
            .cholesky_order = {32, 32},
            .lu_order = {24, 24},         // an estimate: the copy then outgrows L1
            .solve_order = {32, 32},      // an estimate
            .solve_entries = {256, 128},  // an estimate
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

}  // namespace hotloop::kernels::avx512
