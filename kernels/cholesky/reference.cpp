#include "cholesky/cholesky.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {
namespace {

// PolyBench's order of work: L row by row, with one term subtracted at a time.
template <class Entry>
Index factor_by_rows(Index n, const Entry& l) {
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < i; ++j) {
      for (Index k = 0; k < j; ++k) l(i, j) -= l(i, k) * l(j, k);
      l(i, j) /= l(j, j);
    }
    for (Index k = 0; k < i; ++k) l(i, i) -= l(i, k) * l(i, k);
    if (!(l(i, i) > 0)) return i + 1;
    l(i, i) = square_root(l(i, i));
  }
  return 0;
}

}  // namespace

template <class Variant, class T>
Index cholesky(Triangle triangle, const Matrix<T>& a) {
  // PolyBench's row-major lower triangle is, in memory, our upper one.
  if (triangle == Triangle::upper) {
    return factor_by_rows(a.rows, [a](Index i, Index j) -> T& { return a(j, i); });
  }
  return factor_by_rows(a.rows, a);
}

template Index cholesky<Reference>(Triangle, const Matrix<float>&);
template Index cholesky<Reference>(Triangle, const Matrix<double>&);

}  // namespace hotloop::kernels
