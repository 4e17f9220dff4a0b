// A batch as so many calls of the single kernel, shared out among threads.
#pragma once

#include "batch/batch.hpp"
#include "cholesky/cholesky.hpp"
#include "core/team.hpp"
#include "lu/lu.hpp"

namespace hotloop::kernels {

// Sets each status to `factor(k)`.
template <class T, class Factor>
HOTLOOP_INLINE Index factor_one_by_one(const Batch<T>& batch, const Factor& factor) {
  constexpr Index kEntriesPerThread = 8192;
  const Index wanted = min(batch.count, batch.count * batch.n * batch.n / kEntriesPerThread);
  run_on_team(claim_threads(wanted), [&](Index rank, Index size) {
    const Range own = Range{0, batch.count}.part(rank, size, 1);
    for (Index k = own.begin; k < own.end; ++k) batch.statuses[k] = batch.n == 0 ? 0 : factor(k);
  });
  Index breakdowns = 0;
  for (Index k = 0; k < batch.count; ++k) breakdowns += batch.statuses[k] != 0 ? 1 : 0;
  return breakdowns;
}

template <class Variant, class T>
Index cholesky_batch(Triangle triangle, const Batch<T>& batch) {
  return factor_one_by_one(batch, [&](Index k) { return cholesky<Variant>(triangle, batch[k]); });
}

template <class Variant, class T>
Index lu_batch(const Batch<T>& batch, std::int32_t* pivots) {
  return factor_one_by_one(batch,
                           [&](Index k) { return lu<Variant>(batch[k], pivots + k * batch.n); });
}

}  // namespace hotloop::kernels
