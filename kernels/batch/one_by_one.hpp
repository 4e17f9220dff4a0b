// A batch as so many calls of the single kernel, shared out among threads.
#pragma once

#include "batch/batch.hpp"
#include "core/team.hpp"

namespace hotloop::kernels {

template <class T>
HOTLOOP_INLINE Index count_breakdowns(const Batch<T>& batch) {
  Index breakdowns = 0;
  for (Index k = 0; k < batch.count; ++k) breakdowns += batch.statuses[k] != 0 ? 1 : 0;
  return breakdowns;
}

// Sets each status to `status_of(k)`, and returns how many are not 0.
template <class T, class StatusOf>
HOTLOOP_INLINE Index one_by_one(const Batch<T>& batch, Index threads, const StatusOf& status_of) {
  run_on_team(threads, [&](Index rank, Index size) {
    const Range own = Range{0, batch.count}.part(rank, size, 1);
    for (Index k = own.begin; k < own.end; ++k) batch.statuses[k] = batch.n == 0 ? 0 : status_of(k);
  });
  return count_breakdowns(batch);
}

template <class T>
HOTLOOP_INLINE Index batch_threads_for_solves(const Batch<const T>& batch, const Sides<T>& sides) {
  constexpr Index kProductsPerThread = 16'384;  // an estimate
  return min(batch.count, batch.count * batch.n * batch.n * sides.first.cols / kProductsPerThread);
}

}  // namespace hotloop::kernels
