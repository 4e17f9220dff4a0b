// Every threshold of the `avx2` variant. core/tuning.hpp says what each means.
//
// A processor's name means that the value was chosen by timing the kernel there, on one or two
// cores. For an estimate, no timing against other values is on record.
#pragma once

#include "core/tuning.hpp"

namespace hotloop::kernels::avx2 {

// The register tile: 12 sums, 3 left operands and a right operand fill the 16 registers.
inline constexpr int kTileVectors = 3;
inline constexpr int kTileColumns = 4;

inline constexpr Tuning kTuning{
    .product =
        {
            .fmas_per_fetched_line = 24,  // an estimate of what one core draws from memory
            .deepest = 384,               // an estimate
            .tiles_in_level2 = 10,        // an estimate
            .tasks_per_thread = 2,        // an estimate
            .tiles_per_task = 4,          // an estimate
        },
    .panels =
        {
            .roots_alone = 5,        // Zen 3, where the balance is flat
            .roots_on_team = 3,      // Zen 3
            .threads_per_block = 2,  // simulated, from Zen 3
            .narrowest = 48,         // an estimate
        },
    .cholesky =
        {
            .tiny_order = 12,                  // Zen 3
            .one_band_order = 64,              // so that the workspace stays within 128 KiB
            .entries_per_thread = 140 * 140,   // Zen 3, where a second thread gains from n = 200
            .band_rows_per_thread = {96, 48},  // Zen 3: four tiles
            .bands_per_thread = 12,            // Zen 3
            .team_over_band_threads = 3,       // an estimate, since it needs more than two cores
        },
    .lu =
        {
            .tiny_order = 6,                          // Zen 3
            .small_rows = {64, 44},                   // Zen 3
            .small_rows_without_pivoting = {48, 28},  // Zen 3
            .store_bound_vectors = 32,                // Zen 3
            .one_panel_rows = 64,                     // so that the workspace stays within 128 KiB
            .strip_columns = 48,                      // Ice Lake, where 24 to 144 do as well
            .tall_columns = 192,                      // Zen 3
            .tall_vectors = 40,                       // Zen 3
            .entries_per_thread = 112 * 112,  // Zen 3, where a second thread gains from n = 150
            .panel_slowness = 2,              // simulated, from Zen 3
            .entries_per_seat = 48'000,       // Zen 3
        },
    .substitution =
        {
            .tile_vectors = {3, 3},         // Zen 3
            .tile_vectors_on_team = 8,      // Zen 3
            .whole_order = 128,             // Zen 3
            .rows_per_thread = 512,         // Zen 3
            .runs_per_thread = 3,           // Zen 3
            .panel_columns = 192,           // Zen 3
            .narrow_panel_columns = 96,     // Zen 3
            .narrow_panel_vectors = 64,     // Zen 3
            .batch_vectors = 4096,          // so that the packed solution stays within 6 MiB
            .flops_per_thread = 2'000'000,  // an estimate
        },
    .batches =
        {
            .unrolled_cholesky = 6,      // Zen 3
            .unrolled_lu = 8,            // Zen 3
            .unrolled_lookahead = 6,     // Zen 3
            .cholesky_order = {32, 32},  // Zen 3
            .lu_order = {27, 32},        // Zen 3
            .solve_order = {32, 32},     // Zen 3
            .solve_entries = {192, 96},  // Zen 3
            .entries_per_thread = 8192,  // an estimate
        },
    .positions =
        {
            .prefetch_boxes = 3,                   // Zen 3
            .prefetch_atoms = 16,                  // Zen 3
            .boxes_per_thread = 192,               // an estimate
            .packed_bytes_per_thread = 128 << 10,  // an estimate
        },
    .forces =
        {
            .atoms_per_thread = 512,  // an estimate
            .tiles_per_thread = 16,   // an estimate
        },
};

}  // namespace hotloop::kernels::avx2
