#include "core/dispatch.hpp"
#include "gaussian/arguments.hpp"
#include "gaussian/gaussian.hpp"

using namespace hotloop::kernels;

namespace {

template <class T>
Index checked_gaussian(Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
  if (const Index invalid = invalid_for_gaussian(n, nrhs, a, lda, b, ldb)) return invalid;
  return dispatch([&]<class V>() {
    return gaussian<V>(Matrix<T>{a, n, n, lda}, Matrix<T>{b, n, nrhs, ldb});
  });
}

template <class T>
Index checked_rodinia(Index n, T* a, T* multipliers, T* b) {
  if (const Index invalid = invalid_for_rodinia(n, a, multipliers, b)) return invalid;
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
