#include "dense/unblocked.hpp"
#include "substitution/many_vectors.hpp"
#include "substitution/one_vector.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

// False for a zero or subnormal entry, whose reciprocal overflows.
template <class T>
bool has_reciprocal_diagonal(const Factor<T>& factor) {
  if (factor.diagonal == Diagonal::unit) return true;
  for (Index i = 0; i < factor.a.rows; ++i) {
    if (magnitude(factor.a(i, i)) < kSmallestNormal<T>) return false;
  }
  return true;
}

template <Direction D, bool Transposed, class T>
Index solve(const Factor<T>& factor, Matrix<T> b) {
  // Packing the triangle costs about as much as three passes over it.
  if (b.cols > 3) return substitute_matrix<D, Transposed>(factor, b);
  for (Index rhs = 0; rhs < b.cols; ++rhs) {
    const Index status = substitute_vector<D, Transposed>(factor, b.at(0, rhs));
    if (status != 0) return status;
  }
  return 0;
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, Direction D, class T>
Index substitute(const Factor<T>& factor, Matrix<T> b) {
  if (b.rows == 0 || b.cols == 0) return 0;
  if (!HOTLOOP_ISA::has_reciprocal_diagonal(factor)) {
    return substitute_unblocked<D>(factor.triangle, factor.diagonal, factor.a, b);
  }
  return is_transposed(D, factor.triangle) ? HOTLOOP_ISA::solve<D, true>(factor, b)
                                           : HOTLOOP_ISA::solve<D, false>(factor, b);
}

template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::forward>(const Factor<float>&,
                                                                        Matrix<float>);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::forward>(const Factor<double>&,
                                                                        Matrix<double>);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::back>(const Factor<float>&,
                                                                     Matrix<float>);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::back>(const Factor<double>&,
                                                                     Matrix<double>);

}  // namespace hotloop::kernels
