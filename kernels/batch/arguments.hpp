#pragma once

#include "batch/batch.hpp"
#include "core/arguments.hpp"

namespace hotloop::kernels {

// The matrices follow one another, or else they are stacked, and their columns interleave.
template <class T>
bool are_apart(const Batch<T>& batch) {
  if (batch.count <= 1 || batch.n <= 0) return true;
  const Index room = batch.stride - batch.n;
  return batch.stride >= batch.n && (room / max(batch.ld, 1) >= batch.n - 1 ||
                                     (batch.ld - batch.n) / batch.stride >= batch.count - 1);
}

template <class T>
Index invalid_for_cholesky_batch(char triangle, const Batch<T>& batch) {
  return first_invalid(is_triangle(triangle), batch.n >= 0,
                       is_array(batch.data, batch.n, batch.count),
                       is_leading_dimension(batch.ld, batch.n), are_apart(batch), batch.count >= 0,
                       is_array(batch.statuses, batch.count));
}

template <class T>
Index invalid_for_lu_batch(const Batch<T>& batch, const std::int32_t* pivots) {
  return first_invalid(batch.n >= 0 && batch.n <= INT32_MAX,
                       is_array(batch.data, batch.n, batch.count),
                       is_leading_dimension(batch.ld, batch.n), are_apart(batch),
                       is_array(pivots, batch.n, batch.count), batch.count >= 0,
                       is_array(batch.statuses, batch.count));
}

}  // namespace hotloop::kernels
