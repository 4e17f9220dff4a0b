#include "core/arguments.hpp"
#include "core/dispatch.hpp"
#include "gaussian/gaussian.hpp"

using namespace hotloop::kernels;

namespace {

template <class T>
Index checked_gaussian(Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
  const Index invalid =
      first_invalid(n >= 0, nrhs >= 0, is_array(a, n), is_leading_dimension(lda, n),
                    is_array(b, n, nrhs), is_leading_dimension(ldb, n));
  if (invalid != 0) return invalid;
  return dispatch([&]<class V>() {
    return gaussian<V>(Matrix<T>{a, n, n, lda}, Matrix<T>{b, n, nrhs, ldb});
  });
}

template <class T>
Index checked_rodinia(Index n, T* a, T* multipliers, T* b) {
  const Index invalid =
      first_invalid(n >= 0, is_array(a, n), is_array(multipliers, n), is_array(b, n));
  if (invalid != 0) return invalid;
  const PlainMode mode;
  return gaussian_rodinia(n, a, multipliers, b);
}

}  // namespace

int64_t hotloop_gaussian_f32(int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                             int64_t ldb) {
  return checked_gaussian(n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_gaussian_f64(int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                             int64_t ldb) {
  return checked_gaussian(n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_gaussian_rodinia_f32(int64_t n, float* a, float* multipliers, float* b) {
  return checked_rodinia(n, a, multipliers, b);
}

int64_t hotloop_gaussian_rodinia_f64(int64_t n, double* a, double* multipliers, double* b) {
  return checked_rodinia(n, a, multipliers, b);
}
