#include "cholesky/arguments.hpp"
#include "cholesky/cholesky.hpp"
#include "core/dispatch.hpp"
#include "substitution/substitution.hpp"

using namespace hotloop::kernels;

namespace {

template <class T>
Index checked_cholesky(char triangle, Index n, T* a, Index lda) {
  const Index invalid = invalid_for_cholesky(triangle, n, a, lda);
  if (invalid != 0) return invalid;
  return dispatch([&]<class V>() {
    return cholesky<V>(to_triangle(triangle), Matrix<T>{a, n, n, lda});
  });
}

template <class T>
Index checked_solve(char triangle, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
  const Index invalid = invalid_for_cholesky_solve(triangle, n, nrhs, a, lda, b, ldb);
  if (invalid != 0) return invalid;
  const Factor<T> factor{to_triangle(triangle), Diagonal::stored, {a, n, n, lda}};
  return dispatch([&]<class V>() {
    return substitute_twice<V>(factor, factor, Matrix<T>{b, n, nrhs, ldb});
  });
}

}  // namespace

int64_t hotloop_cholesky_f32(char triangle, int64_t n, float* a, int64_t lda) {
  return checked_cholesky(triangle, n, a, lda);
}

int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  return checked_cholesky(triangle, n, a, lda);
}

int64_t hotloop_cholesky_solve_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, float* b, int64_t ldb) {
  return checked_solve(triangle, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_cholesky_solve_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, double* b, int64_t ldb) {
  return checked_solve(triangle, n, nrhs, a, lda, b, ldb);
}
