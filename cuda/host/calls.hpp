// The kernels of hotloop.h, all but their work on the device. Ours and the vendor's get the same
// checks and transfers. Each `work` prepares what it needs, and then calls compute().
#pragma once

#include <algorithm>
#include <vector>

#include "advance_position/arguments.hpp"
#include "batch/arguments.hpp"
#include "cuda/host/device.hpp"
#include "gaussian/arguments.hpp"

namespace hotloop::cuda {

// Nothing changes a pivot after its step, so the first zero is still there.
template <class T>
Index first_zero_pivot(Index n, const T* a, Index ld) {
  for (Index t = 0; t < n; ++t) {
    if (a[t * (ld + 1)] == 0) return t + 1;
  }
  return 0;
}

// `work(n, columns, a)` gets [A B] as one matrix.
template <class T, class Work>
Index gaussian(Index n, Index nrhs, T* a, Index lda, T* b, Index ldb, const Work& work) {
  const Index invalid = kernels::invalid_for_gaussian(n, nrhs, a, lda, b, ldb);
  if (invalid != 0 || n == 0) return invalid;
  return guarded([&] {
    const DeviceArray<T> both(n * (n + nrhs));
    both.copy_from(a, {n, n, lda});
    both.copy_from(b, {n, nrhs, ldb}, n * n);
    work(n, n + nrhs, both.data());
    both.copy_to(a, {n, n, lda});
    both.copy_to(b, {n, nrhs, ldb}, n * n);
    return first_zero_pivot(n, a, lda);
  });
}

// `work(a, statuses)`
template <class T, class Work>
Index factor_batch(const kernels::Batch<T>& batch, const Work& work) {
  const Shape shape{batch.n, batch.n, batch.ld, batch.count, batch.stride};
  std::vector<int> statuses(batch.count);
  if (shape.entries() > 0) {
    const DeviceArray<T> a(batch.data, shape);
    const DeviceArray<int> on_device(batch.count);
    work(a.data(), on_device.data());
    a.copy_to(batch.data, shape);
    on_device.copy_to(statuses.data(), {batch.count});
  }
  std::ranges::copy(statuses, batch.statuses);
  return batch.count - std::ranges::count(statuses, 0);
}

// `work(is_upper, n, count, a, statuses)`
template <class T, class Work>
Index cholesky_batch(char triangle, const kernels::Batch<T>& batch, const Work& work) {
  if (const Index invalid = kernels::invalid_for_cholesky_batch(triangle, batch)) return invalid;
  return guarded([&] {
    return factor_batch(batch, [&](T* a, int* statuses) {
      work(kernels::is_letter(triangle, 'U'), batch.n, batch.count, a, statuses);
    });
  });
}

// `work(n, count, a, pivots, statuses)`
template <class T, class Work>
Index lu_batch(const kernels::Batch<T>& batch, std::int32_t* pivots, const Work& work) {
  if (const Index invalid = kernels::invalid_for_lu_batch(batch, pivots)) return invalid;
  return guarded([&] {
    return factor_batch(batch, [&](T* a, int* statuses) {
      const DeviceArray<int> on_device(batch.n * batch.count);
      work(batch.n, batch.count, a, on_device.data(), statuses);
      on_device.copy_to(pivots, {batch.n * batch.count});
    });
  });
}

// `work(values, dt_over_mass, p, r)`
template <class T, class Work>
Index advance_position_packed(Index atoms, T mass, T dt, const T* p, T* r, const Work& work) {
  const Index invalid = kernels::invalid_for_packed(atoms, p, r);
  if (invalid != 0 || atoms == 0) return invalid;
  return guarded([&] {
    const DeviceArray<T> momenta(p, {3 * atoms});
    const DeviceArray<T> positions(r, {3 * atoms});
    work(3 * atoms, dt / mass, momenta.data(), positions.data());
    positions.copy_to(r, {3 * atoms});
    return 0;
  });
}

}  // namespace hotloop::cuda
