#include "core/variant.hpp"
#include "substitution/substitution.hpp"
#include "substitution/unblocked.hpp"

namespace hotloop::kernels {

// Rodinia's row-major upper triangle is, in memory, our lower one: back substitution on that has
// BackSub's strides.
template <class Variant, Direction D, class T>
Index substitute(const Factor<T>& factor, const Matrix<T>& b) {
  return substitute_unblocked<D>(factor.triangle, factor.diagonal, factor.a, b);
}

template Index substitute<Reference, Direction::forward>(const Factor<float>&,
                                                         const Matrix<float>&);
template Index substitute<Reference, Direction::forward>(const Factor<double>&,
                                                         const Matrix<double>&);
template Index substitute<Reference, Direction::back>(const Factor<float>&, const Matrix<float>&);
template Index substitute<Reference, Direction::back>(const Factor<double>&, const Matrix<double>&);

}  // namespace hotloop::kernels
