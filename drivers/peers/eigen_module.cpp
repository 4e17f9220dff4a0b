// Eigen behind hotloop's C interface. It works in place on the caller's arrays, through the
// routines under its LLT and PartialPivLU classes, which would also take a norm of the matrix.
#include <hotloop/hotloop.h>

#include <Eigen/Cholesky>
#include <Eigen/LU>

#include <string_view>

namespace {

using Eigen::Dynamic;
using Eigen::Index;

template <class T>
using Dense = Eigen::Matrix<T, Dynamic, Dynamic>;
template <class Matrix>
using Strided = Eigen::Map<Matrix, Eigen::Unaligned, Eigen::OuterStride<>>;

template <class T>
Index cholesky(char triangle, Index n, T* a, Index lda) {
  Strided<Dense<T>> matrix(a, n, n, lda);
  return 1 + (triangle == 'L' ? Eigen::internal::llt_inplace<T, Eigen::Lower>::blocked(matrix)
                              : Eigen::internal::llt_inplace<T, Eigen::Upper>::blocked(matrix));
}

template <class T>
Index lu(Index m, Index n, T* a, Index lda, int32_t* pivots) {
  int32_t swaps = 0;
  const Index zero = Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int32_t>::blocked_lu(
      m, n, a, lda, pivots, swaps);
  for (Index i = 0; i < std::min(m, n); ++i) ++pivots[i];
  return zero + 1;
}

template <class Triangular, class T>
void solve(const Triangular& a, Index nrhs, T* b, Index ldb) {
  // Eigen takes its vector routine only if the type says that there is one column.
  if (nrhs == 1) {
    a.solveInPlace(Eigen::Map<Eigen::Matrix<T, Dynamic, 1>>(b, a.rows()));
  } else {
    a.solveInPlace(Strided<Dense<T>>(b, a.rows(), nrhs, ldb));
  }
}

// The benchmarks use stored diagonals only.
template <int Mode, class T>
Index substitute(char triangle, char diagonal, Index n, Index nrhs, const T* a, Index lda, T* b,
                 Index ldb) {
  if (diagonal != 'N') return -2;
  const Strided<const Dense<T>> matrix(a, n, n, lda);
  if ((triangle == 'L') == (Mode == Eigen::Lower)) {
    solve(matrix.template triangularView<Mode>(), nrhs, b, ldb);
  } else {
    solve(matrix.transpose().template triangularView<Mode>(), nrhs, b, ldb);
  }
  return 0;
}

template <class T>
Index cholesky_solve(char triangle, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
  substitute<Eigen::Lower>(triangle, 'N', n, nrhs, a, lda, b, ldb);
  return substitute<Eigen::Upper>(triangle, 'N', n, nrhs, a, lda, b, ldb);
}

// The benchmarks do not transpose.
template <class T>
Index lu_solve(char transpose, Index n, Index nrhs, const T* a, Index lda, const int32_t* pivots,
               T* b, Index ldb) {
  if (transpose != 'N') return -1;
  Strided<Dense<T>> sides(b, n, nrhs, ldb);
  for (Index i = 0; i < n; ++i) sides.row(i).swap(sides.row(pivots[i] - 1));
  const Strided<const Dense<T>> factors(a, n, n, lda);
  solve(factors.template triangularView<Eigen::UnitLower>(), nrhs, b, ldb);
  return substitute<Eigen::Upper>('U', 'N', n, nrhs, a, lda, b, ldb);
}

template <class T>
Index advance(Index atoms, T mass, T dt, const T* p, T* r) {
  using Values = Eigen::Array<T, Dynamic, 1>;
  Eigen::Map<Values>(r, 3 * atoms) += dt / mass * Eigen::Map<const Values>(p, 3 * atoms);
  return 0;
}

}  // namespace

const char* hotloop_build_info(const char* key) {
  return std::string_view(key) == "version" ? HOTLOOP_EIGEN_VERSION
                                            : Eigen::SimdInstructionSetsInUse();
}

int64_t hotloop_cholesky_f32(char triangle, int64_t n, float* a, int64_t lda) {
  return cholesky(triangle, n, a, lda);
}

int64_t hotloop_lu_f32(int64_t m, int64_t n, float* a, int64_t lda, int32_t* pivots) {
  return lu(m, n, a, lda, pivots);
}

int64_t hotloop_forward_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const float* a, int64_t lda, float* b, int64_t ldb) {
  return substitute<Eigen::Lower>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_back_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const float* a, int64_t lda, float* b, int64_t ldb) {
  return substitute<Eigen::Upper>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return advance(atoms, mass, dt, p, r);
}

int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  return cholesky(triangle, n, a, lda);
}

int64_t hotloop_lu_f64(int64_t m, int64_t n, double* a, int64_t lda, int32_t* pivots) {
  return lu(m, n, a, lda, pivots);
}

int64_t hotloop_forward_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const double* a, int64_t lda, double* b, int64_t ldb) {
  return substitute<Eigen::Lower>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_back_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const double* a, int64_t lda, double* b, int64_t ldb) {
  return substitute<Eigen::Upper>(triangle, diagonal, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return advance(atoms, mass, dt, p, r);
}

int64_t hotloop_cholesky_solve_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, float* b, int64_t ldb) {
  return cholesky_solve(triangle, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_lu_solve_f32(char transpose, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                             const int32_t* pivots, float* b, int64_t ldb) {
  return lu_solve(transpose, n, nrhs, a, lda, pivots, b, ldb);
}

int64_t hotloop_cholesky_solve_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, double* b, int64_t ldb) {
  return cholesky_solve(triangle, n, nrhs, a, lda, b, ldb);
}

int64_t hotloop_lu_solve_f64(char transpose, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                             const int32_t* pivots, double* b, int64_t ldb) {
  return lu_solve(transpose, n, nrhs, a, lda, pivots, b, ldb);
}
