// What LAPACK's routines mean, for either size of integer. Each returns `info`. Where a kernel
// takes its arguments in LAPACK's order, even a bad one's number is the same.
#pragma once

#include <cstring>

#include "cholesky/arguments.hpp"
#include "lapack/inverses.hpp"
#include "lu/arguments.hpp"
#include "lu/row_swaps.hpp"

namespace hotloop::lapack {

template <class T, class Int>
class Routines {
 public:
  using Letter = const char*;
  using Size = const Int*;

  static Index potrf(Letter uplo, Size n, T* a, Size lda) {
    return Kernels<T>::cholesky(*uplo, *n, a, *lda);
  }

  static Index potrs(Letter uplo, Size n, Size nrhs, const T* a, Size lda, T* b, Size ldb) {
    return errors_only(Kernels<T>::cholesky_solve(*uplo, *n, *nrhs, a, *lda, b, *ldb));
  }

  static Index posv(Letter uplo, Size n, Size nrhs, T* a, Size lda, T* b, Size ldb) {
    Index status = kernels::invalid_for_cholesky_solve(*uplo, *n, *nrhs, a, *lda, b, *ldb);
    if (status == 0) status = potrf(uplo, n, a, lda);
    return status != 0 ? status : potrs(uplo, n, nrhs, a, lda, b, ldb);
  }

  static Index potri(Letter uplo, Size n, T* a, Size lda) {
    Index status = kernels::invalid_for_cholesky(*uplo, *n, a, *lda);
    if (status == 0) status = first_zero_pivot(*n, a, *lda);
    if (status == 0) invert_cholesky<T>(*uplo, {a, *n, *n, *lda});
    return status;
  }

  static Index getrf(Size m, Size n, T* a, Size lda, Int* ipiv) {
    const Index status = Kernels<T>::lu(*m, *n, a, *lda, as_narrow(ipiv));
    if (status >= 0) widen(ipiv, std::min(*m, *n));
    return status;
  }

  static Index getrs(Letter trans, Size n, Size nrhs, const T* a, Size lda, const Int* ipiv, T* b,
                     Size ldb) {
    if constexpr (kIsWide) {
      return solve_by_wide_pivots(*trans, {a, *n, *n, *lda}, ipiv, {b, *n, *nrhs, *ldb});
    } else {
      return errors_only(Kernels<T>::lu_solve(*trans, *n, *nrhs, a, *lda, ipiv, b, *ldb));
    }
  }

  static Index gesv(Size n, Size nrhs, T* a, Size lda, Int* ipiv, T* b, Size ldb) {
    using namespace kernels;
    const Index invalid = first_invalid(*n >= 0 && *n <= INT32_MAX, *nrhs >= 0, is_array(a, *n),
                                        is_leading_dimension(*lda, *n), is_array(ipiv, *n),
                                        is_array(b, *n, *nrhs), is_leading_dimension(*ldb, *n));
    if (invalid != 0) return invalid;
    const Index status = Kernels<T>::lu(*n, *n, a, *lda, as_narrow(ipiv));
    if (status == 0) Kernels<T>::lu_solve('N', *n, *nrhs, a, *lda, as_narrow(ipiv), b, *ldb);
    widen(ipiv, *n);
    return status;
  }

  static Index getri(Size n, T* a, Size lda, const Int* ipiv, T* work, Size lwork) {
    using namespace kernels;
    const bool is_query = *lwork == -1;
    const Index invalid =
        first_invalid(*n >= 0, is_query || is_array(a, *n), is_leading_dimension(*lda, *n), true,
                      work != nullptr, is_query || *lwork >= max(*n, 1));
    if (invalid != 0) return invalid;
    if (!is_query) {
      if (!are_pivots(ipiv, *n)) return -4;
      if (const Index zero = first_zero_pivot(*n, a, *lda)) return zero;
      const Matrix<T> x{a, *n, *n, *lda};
      invert_lu(x, work);
      for (Index j = *n - 1; j >= 0; --j) {
        if (ipiv[j] != j + 1) std::swap_ranges(x.at(0, j), x.at(*n, j), x.at(0, ipiv[j] - 1));
      }
    }
    work[0] = static_cast<T>(max(*n, 1));
    return 0;
  }

  static Index trtrs(Letter uplo, Letter trans, Letter diag, Size n, Size nrhs, const T* a,
                     Size lda, T* b, Size ldb) {
    using namespace kernels;
    const bool is_unit = is_letter(*diag, 'U');
    Index status = first_invalid(is_triangle(*uplo), is_transposition(*trans),
                                 is_unit || is_letter(*diag, 'N'), *n >= 0, *nrhs >= 0,
                                 is_array(a, *n), is_leading_dimension(*lda, *n),
                                 is_array(b, *n, *nrhs), is_leading_dimension(*ldb, *n));
    if (status == 0 && !is_unit) status = first_zero_pivot(*n, a, *lda);
    if (status != 0) return status;
    const bool is_forward = is_letter(*uplo, 'L') == is_letter(*trans, 'N');
    const auto solve = is_forward ? Kernels<T>::forward : Kernels<T>::back;
    return solve(*uplo, *diag, *n, *nrhs, a, *lda, b, *ldb);
  }

 private:
  static constexpr bool kIsWide = sizeof(Int) > sizeof(std::int32_t);

  // LAPACK's solvers do not report a zero on the diagonal.
  static Index errors_only(Index status) { return std::min<Index>(status, 0); }

  static Index first_zero_pivot(Index n, const T* a, Index lda) {
    const kernels::PlainMode mode;
    for (Index j = 0; j < n; ++j) {
      if (a[j * (lda + 1)] == 0) return j + 1;
    }
    return 0;
  }

  // The kernel's pivots take the front of the caller's array, until they are widened.
  static std::int32_t* as_narrow(Int* pivots) { return reinterpret_cast<std::int32_t*>(pivots); }

  static void widen(Int* pivots, Index count) {
    for (Index i = count - 1; kIsWide && i >= 0; --i) {
      std::int32_t row = 0;
      std::memcpy(&row, as_narrow(pivots) + i, sizeof row);
      pivots[i] = row;
    }
  }

  // The caller's pivots may not be touched, and there may be no memory for a copy.
  static Index solve_by_wide_pivots(char trans, const Matrix<const T>& a, const Int* pivots,
                                    const Matrix<T>& b) {
    using namespace kernels;
    const Index n = a.rows;
    const Index invalid = invalid_for_lu_solve(trans, a, pivots, b);
    if (invalid != 0) return invalid;
    const bool is_plain = is_letter(trans, 'N');
    if (is_plain) swap_rows(b, pivots, {0, n});
    Kernels<T>::forward(is_plain ? 'L' : 'U', is_plain ? 'U' : 'N', n, b.cols, a.data, a.ld, b.data,
                        b.ld);
    Kernels<T>::back(is_plain ? 'U' : 'L', is_plain ? 'N' : 'U', n, b.cols, a.data, a.ld, b.data,
                     b.ld);
    if (!is_plain) swap_rows<Direction::back>(b, pivots, {0, n});
    return 0;
  }
};

}  // namespace hotloop::lapack
