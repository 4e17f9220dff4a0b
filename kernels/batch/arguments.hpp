#pragma once

#include "batch/batch.hpp"
#include "core/arguments.hpp"
#include "lu/arguments.hpp"

namespace hotloop::kernels {

// The matrices follow one another, or else they are stacked, and their columns interleave.
template <class T>
bool are_apart(const Sides<T>& all, Index count) {
  const auto& [data, rows, cols, ld] = all.first;
  if (count <= 1 || rows <= 0 || cols <= 0) return true;
  return all.stride >= rows &&
         ((all.stride - rows) / max(ld, 1) >= cols - 1 || (ld - rows) / all.stride >= count - 1);
}

template <class T>
bool are_apart(const Batch<T>& batch) {
  return are_apart(Sides<T>{batch[0], batch.stride}, batch.count);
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

// The factors are only read, so they may overlap.
template <class T>
Index invalid_for_solve_batch(bool is_known_letter, const Solve& how, const Batch<const T>& batch,
                              const Sides<T>& sides) {
  const Index n = batch.n;
  const Matrix<T>& b = sides.first;
  const Index early =
      first_invalid(is_known_letter, n >= 0, b.cols >= 0, is_array(batch.data, n, batch.count),
                    is_leading_dimension(batch.ld, n), batch.stride >= 0,
                    !how.is_lu || b.cols <= 0 || are_pivots(how.pivots, n, batch.count));
  if (early != 0) return early;
  const Index late = first_invalid(is_array(b.data, n, min(b.cols, batch.count)),
                                   is_leading_dimension(b.ld, n), are_apart(sides, batch.count),
                                   batch.count >= 0, is_array(batch.statuses, batch.count));
  return late == 0 ? 0 : late - (how.is_lu ? 7 : 6);
}

}  // namespace hotloop::kernels
