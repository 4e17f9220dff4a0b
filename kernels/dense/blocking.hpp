// Block sizes that several kernels share. Like their plans, these depend on their arguments alone.
#pragma once

#include "core/capacities.hpp"
#include "dense/tile.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Whole tiles of rows, at least one, that fill half of a cache and leave room for what streams
// through.
template <class T>
HOTLOOP_INLINE Index rows_in_half_of(Index cache, Index depth) {
  return max(round_down(cache / 2 / (depth * kBytes<T>), kTileRows<T>), kTileRows<T>);
}

// The deepest product whose right sliver fills half of L1, with some left tiles in half of L2.
template <class T>
HOTLOOP_INLINE Index deepest_product(const Capacities& room) {
  const Index by_level1 = room.level1 / 2 / (kGrain<T> * kBytes<T>);
  const Index by_level2 =
      room.level2 / 2 / (kTuning.product.tiles_in_level2 * kTileRows<T> * kBytes<T>);
  return round_down(clamp(min(by_level1, by_level2), kTileRows<T>, kTuning.product.deepest),
                    kTileRows<T>);
}

// The width of the panels of a matrix of n columns; 0 if the workspace cannot hold `packed_rows`
// rows of even one grain and `extra_columns` more.
template <class T>
Index panel_width(Index n, Index packed_rows, Index extra_columns, const Capacities& room,
                  Index threads) {
  constexpr Tuning::Panels kPanels = kTuning.panels;
  const auto root = static_cast<Index>(square_root(static_cast<double>(n)));
  const Index balanced =
      threads == 1 ? kPanels.roots_alone * root
                   : min(kPanels.roots_on_team * root, kPanels.threads_per_block * n / threads);
  const Index wanted = round_up(max(balanced, kPanels.narrowest), kTileRows<T>);
  const Index padding = extra_columns + kCacheLine / (kWidth<T> * kBytes<T>);
  const Index affordable = threads * room.workspace / (kBytes<T> * packed_rows) - padding;
  const Index width = min(min(wanted, deepest_product<T>(room)), affordable);
  return round_down(max(width, 0), width >= kTileRows<T> ? kTileRows<T> : kGrain<T>);
}

// Into how many tasks to cut `rows`, when `columns` such ranges keep `threads` busy together.
template <class T>
Index parts_for(Range rows, Index columns, Index threads) {
  if (threads == 1) return 1;
  const Index most = rows.size() / (kTuning.product.tiles_per_task * kTileRows<T>);
  return clamp(ceil_div(kTuning.product.tasks_per_thread * threads, columns), 1, most);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
