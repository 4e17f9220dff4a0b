#include "core/arguments.hpp"
#include "core/dispatch.hpp"
#include "substitution/substitution.hpp"

using namespace hotloop::kernels;

namespace {

template <Direction D, class T>
Index checked_substitution(char triangle, char diagonal, Index n, Index nrhs, const T* a, Index lda,
                           T* b, Index ldb) {
  const bool unit = is_letter(diagonal, 'U');
  const Index invalid = first_invalid(
      is_triangle(triangle), unit || is_letter(diagonal, 'N'), n >= 0, nrhs >= 0, is_array(a, n),
      is_leading_dimension(lda, n), is_array(b, n, nrhs), is_leading_dimension(ldb, n));
  if (invalid != 0) return invalid;
  const Factor<T> factor{
      to_triangle(triangle), unit ? Diagonal::unit : Diagonal::stored, {a, n, n, lda}};
  return dispatch([&]<class V>() { return substitute<V, D>(factor, Matrix<T>{b, n, nrhs, ldb}); });
}

}  // namespace

int64_t hotloop_forward_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const float* a, int64_t lda, float* b, int64_t ldb) {
  return checked_substitution<Direction::forward>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_forward_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const double* a, int64_t lda, double* b, int64_t ldb) {
  return checked_substitution<Direction::forward>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_back_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const float* a, int64_t lda, float* b, int64_t ldb) {
  return checked_substitution<Direction::back>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_back_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const double* a, int64_t lda, double* b, int64_t ldb) {
  return checked_substitution<Direction::back>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}
