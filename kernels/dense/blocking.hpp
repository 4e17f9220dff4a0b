// Block sizes, from the caches that the machine reports.
#pragma once

#include "core/caches.hpp"
#include "core/workspace.hpp"
#include "dense/tile.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Rows of a packed operand that fill half of L2, leaving room for what streams through.
template <class T>
Index rows_in_level2(Index depth) {
  return max(round_down(caches().level2 / 2 / (depth * kBytes<T>), kTileRows<T>), kTileRows<T>);
}

// The deepest product whose right sliver fills half of L1, with ten left tiles in half of L2.
template <class T>
Index deepest_product() {
  const Index by_level1 = caches().level1 / 2 / (kGrain<T> * kBytes<T>);
  const Index by_level2 = caches().level2 / 2 / (10 * kTileRows<T> * kBytes<T>);
  return round_down(min(min(by_level1, by_level2), 384), kTileRows<T>);
}

// The width of the panels of a matrix of n columns; 0 if the workspace cannot hold `packed_rows`
// rows of even one grain and `extra_columns` more.
template <class T>
Index panel_width(Index n, Index packed_rows, Index threads, Index extra_columns = 0) {
  // Wider panels make fewer passes over the matrix, and are slower to factor. On Zen 3 the balance
  // is flat, around 5 sqrt(n). Panels follow one another, so a team needs narrower ones.
  const auto root = static_cast<Index>(square_root(static_cast<double>(n)));
  const Index wanted = max(threads == 1 ? 5 * root : min(3 * root, n / (2 * threads)), 48);
  const Index padding = extra_columns + kCacheLine / (kWidth<T> * kBytes<T>);
  const Index affordable = threads * kWorkspacePerThread / (packed_rows * kBytes<T>)-padding;
  const Index width = min(min(round_up(wanted, kTileRows<T>), deepest_product<T>()), affordable);
  return round_down(max(width, 0), width >= kTileRows<T> ? kTileRows<T> : kGrain<T>);
}

// Into how many tasks to cut `rows`, when `columns` such ranges keep `threads` busy together.
template <class T>
Index parts_for(Range rows, Index columns, Index threads) {
  if (threads == 1) return 1;
  return clamp(ceil_div(2 * threads, columns), 1, max(rows.size() / (4 * kTileRows<T>), 1));
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
