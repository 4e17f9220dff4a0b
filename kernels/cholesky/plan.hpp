// Which path a Cholesky factorization takes. Nothing here looks at the machine.
#pragma once

#include "cholesky/cholesky.hpp"
#include "dense/blocking.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

struct CholeskyPlan {
  CholeskyPath path;
  Index threads = 1;
  Index block = 0;  // a band's rows, or a panel's columns
};

HOTLOOP_INLINE bool is_tiny(Index n) { return n <= kTuning.cholesky.tiny_order; }

HOTLOOP_INLINE Index cholesky_threads(Index n) {
  return n * n / kTuning.cholesky.entries_per_thread;
}

// A band's packed rows stay in L2 while the earlier ones stream past. A single band rereads at most
// a quarter of the matrix.
template <class T>
HOTLOOP_INLINE Index band_rows(Index n, const Capacities& room) {
  const bool one_band =
      n <= kTuning.cholesky.one_band_order || n * n / 4 * kBytes<T> <= room.level2 / 2;
  return one_band ? n : rows_in_half_of<T>(room.level2, n);
}

// Bands need the whole factor in the workspace, and two tiles of rows in half of L2.
template <class T>
HOTLOOP_INLINE bool bands_fit(Index n, const Capacities& room) {
  constexpr Index kPadding = 64;  // more than packing adds to either side
  return n <= kTuning.cholesky.one_band_order ||
         (2 * kTileRows<T> * n * kBytes<T> <= room.level2 / 2 &&
          (n + kPadding) * (n + kPadding) * kBytes<T> <= room.workspace);
}

// `threads` is how many of cholesky_threads(n) there are, and at least 1.
template <class T>
HOTLOOP_INLINE CholeskyPlan plan_cholesky(Index n, const Capacities& room, Index threads) {
  using enum CholeskyPath;
  constexpr Tuning::Cholesky kOwn = kTuning.cholesky;
  if (is_tiny(n)) return {tiny};

  const Index band_threads =
      threads == 1 ? 1 : clamp(n / kOwn.band_rows_per_thread.of<T>(), 1, threads);
  if (bands_fit<T>(n, room) && kOwn.team_over_band_threads * band_threads >= threads) {
    if (band_threads == 1) {
      const Index rows = band_rows<T>(n, room);
      return {rows >= n ? one_band : bands, 1, rows};
    }
    const Index share = round_up(n / (kOwn.bands_per_thread * band_threads), kTileRows<T>);
    return {bands_on_team, band_threads, min(rows_in_half_of<T>(room.level2, n), share)};
  }

  const Index width = panel_width<T>(n, threads > 1 ? 2 * n : n, 0, room, threads);
  if (width == 0) return {unblocked};
  return {threads == 1 ? panels : panels_on_team, threads, width};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
