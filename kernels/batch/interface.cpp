#include "batch/arguments.hpp"
#include "batch/one_by_one.hpp"
#include "core/dispatch.hpp"
#include "lu/solve.hpp"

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

template <class T>
Index checked_solve(bool is_known_letter, const Solve& how, const Batch<const T>& batch,
                    const Sides<T>& sides) {
  const Index invalid = invalid_for_solve_batch(is_known_letter, how, batch, sides);
  if (invalid != 0) return invalid;
  return dispatch([&]<class V>() {
    const Index solved = solve_batch_in_lanes<V>(how, batch, sides);
    if (solved != kNotSolved) return solved;
    const Index threads = claim_threads(batch_threads_for_solves(batch, sides));
    return one_by_one(batch, threads, [&](Index k) -> Index {
      if (sides.first.cols == 0) return 0;
      if (how.is_lu) {
        return solve_by_lu<V>(how.first == Triangle::upper, batch[k], how.pivots + k * batch.n,
                              sides[k]);
      }
      const Factor<T> factor{how.first, Diagonal::stored, batch[k]};
      return substitute_twice<V>(factor, factor, sides[k]);
    });
  });
}

Solve by_lu(char transpose, const std::int32_t* pivots) {
  return {true, is_letter(transpose, 'N') ? Triangle::lower : Triangle::upper, pivots};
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

int64_t hotloop_cholesky_solve_batch_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                         int64_t lda, int64_t stride, float* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses) {
  return checked_solve<float>(is_triangle(triangle), {false, to_triangle(triangle)},
                              {n, a, lda, stride, count, statuses}, {{b, n, nrhs, ldb}, b_stride});
}

int64_t hotloop_cholesky_solve_batch_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                         int64_t lda, int64_t stride, double* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses) {
  return checked_solve<double>(is_triangle(triangle), {false, to_triangle(triangle)},
                               {n, a, lda, stride, count, statuses}, {{b, n, nrhs, ldb}, b_stride});
}

int64_t hotloop_lu_solve_batch_f32(char transpose, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, float* b,
                                   int64_t ldb, int64_t b_stride, int64_t count,
                                   int64_t* statuses) {
  return checked_solve<float>(is_transposition(transpose), by_lu(transpose, pivots),
                              {n, a, lda, stride, count, statuses}, {{b, n, nrhs, ldb}, b_stride});
}

int64_t hotloop_lu_solve_batch_f64(char transpose, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, double* b,
                                   int64_t ldb, int64_t b_stride, int64_t count,
                                   int64_t* statuses) {
  return checked_solve<double>(is_transposition(transpose), by_lu(transpose, pivots),
                               {n, a, lda, stride, count, statuses}, {{b, n, nrhs, ldb}, b_stride});
}
