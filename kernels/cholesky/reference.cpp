#include "cholesky/cholesky.hpp"
#include "cholesky/unblocked.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index cholesky(Triangle triangle, const Matrix<T>& a) {
  // PolyBench's row-major lower triangle is, in memory, our upper one.
  if (triangle == Triangle::upper) {
    return cholesky_unblocked(a.rows, [a](Index i, Index j) -> T& { return a(j, i); });
  }
  return cholesky_unblocked(a.rows, a);
}

template Index cholesky<Reference>(Triangle, const Matrix<float>&);
template Index cholesky<Reference>(Triangle, const Matrix<double>&);

}  // namespace hotloop::kernels
