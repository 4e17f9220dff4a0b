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

HOTLOOP_INLINE Index batch_threads(Index n, Index count) {
  return min(count, count * n * n / kTuning.batches.entries_per_thread);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
