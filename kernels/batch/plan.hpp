// Which path a batch takes. Nothing here looks at the machine.
#pragma once

#include "batch/batch.hpp"
#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// The count has no say, so that a matrix gives the same bits in any batch.
HOTLOOP_INLINE BatchPath plan_batch(Index n, Index unrolled_order, Index tiled_order) {
  if (n == 0 || n > tiled_order) return BatchPath::one_by_one;
  return n <= unrolled_order ? BatchPath::unrolled : BatchPath::tiles;
}

template <class T>
HOTLOOP_INLINE BatchPath plan_solves(Index n, Index nrhs) {
  const bool is_ahead =
      n <= kTuning.batches.solve_order.of<T>() && n * nrhs <= kTuning.batches.solve_entries.of<T>();
  return n > 0 && is_ahead ? BatchPath::solve_in_lanes : BatchPath::solve_one_by_one;
}

HOTLOOP_INLINE Index batch_threads(Index n, Index count) {
  return min(count, count * n * n / kTuning.batches.entries_per_thread);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
