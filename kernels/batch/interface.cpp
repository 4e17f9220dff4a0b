#include "batch/arguments.hpp"
#include "core/dispatch.hpp"

using namespace hotloop::kernels;

namespace {

template <class T>
Index checked_cholesky(char triangle, const Batch<T>& batch) {
  if (const Index invalid = invalid_for_cholesky_batch(triangle, batch)) return invalid;
  return dispatch([&]<class V>() { return cholesky_batch<V>(to_triangle(triangle), batch); });
}

template <class T>
Index checked_lu(const Batch<T>& batch, std::int32_t* pivots) {
  if (const Index invalid = invalid_for_lu_batch(batch, pivots)) return invalid;
  return dispatch([&]<class V>() { return lu_batch<V>(batch, pivots); });
}

}  // namespace

int64_t hotloop_cholesky_batch_f32(char triangle, int64_t n, float* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return checked_cholesky<float>(triangle, {n, a, lda, stride, count, statuses});
}

int64_t hotloop_cholesky_batch_f64(char triangle, int64_t n, double* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return checked_cholesky<double>(triangle, {n, a, lda, stride, count, statuses});
}

int64_t hotloop_lu_batch_f32(int64_t n, float* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return checked_lu<float>({n, a, lda, stride, count, statuses}, pivots);
}

int64_t hotloop_lu_batch_f64(int64_t n, double* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return checked_lu<double>({n, a, lda, stride, count, statuses}, pivots);
}
