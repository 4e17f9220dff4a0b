#include "core/dispatch.hpp"
#include "lu/arguments.hpp"
#include "lu/lu.hpp"
#include "lu/solve.hpp"

using namespace hotloop::kernels;

namespace {

// A wide matrix is a square one, followed by columns of U that are a forward substitution.
template <class Variant, class T>
Index factor_any_shape(const Matrix<T>& a, std::int32_t* pivots) {
  if (a.cols <= a.rows) return lu<Variant>(a, pivots);
  const Matrix<T> square = a.columns({0, a.rows});
  const Matrix<T> rest = a.columns({a.rows, a.cols});
  const Index status = lu<Variant>(square, pivots);
  swap_rows(rest, pivots, {0, a.rows});
  const Factor<T> l{Triangle::lower, Diagonal::unit, square.read_only()};
  substitute<Variant, Direction::forward>(l, rest);
  return status;
}

template <class T>
Index checked_lu(Index m, Index n, T* a, Index lda, std::int32_t* pivots) {
  const Index invalid = first_invalid(m >= 0 && m <= INT32_MAX, n >= 0, is_array(a, m, n),
                                      is_leading_dimension(lda, m), is_array(pivots, m, n));
  if (invalid != 0) return invalid;
  return dispatch([&]<class V>() {
    return m == 0 || n == 0 ? 0 : factor_any_shape<V>(Matrix<T>{a, m, n, lda}, pivots);
  });
}

template <class T>
Index checked_solve(char transpose, Index n, Index nrhs, const T* a, Index lda,
                    const std::int32_t* pivots, T* b, Index ldb) {
  const Matrix<const T> factors{a, n, n, lda};
  const Matrix<T> x{b, n, nrhs, ldb};
  if (const Index invalid = invalid_for_lu_solve(transpose, factors, pivots, x)) return invalid;
  return dispatch(
      [&]<class V>() { return solve_by_lu<V>(!is_letter(transpose, 'N'), factors, pivots, x); });
}

}  // namespace

int64_t hotloop_lu_f32(int64_t m, int64_t n, float* a, int64_t lda, int32_t* pivots) {
  return checked_lu(m, n, a, lda, pivots);
}

int64_t hotloop_lu_f64(int64_t m, int64_t n, double* a, int64_t lda, int32_t* pivots) {
  return checked_lu(m, n, a, lda, pivots);
}

int64_t hotloop_lu_solve_f32(char transpose, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                             const int32_t* pivots, float* b, int64_t ldb) {
  return checked_solve(transpose, n, nrhs, a, lda, pivots, b, ldb);
}

int64_t hotloop_lu_solve_f64(char transpose, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                             const int32_t* pivots, double* b, int64_t ldb) {
  return checked_solve(transpose, n, nrhs, a, lda, pivots, b, ldb);
}
