#pragma once

#include <Eigen/Core>

#include "validate/array.hpp"

namespace hotloop {

using Dense = Eigen::MatrixXd;

template <Real T>
Dense to_eigen(const Matrix<T>& a) {
  return Dense::NullaryExpr(a.rows, a.cols, [&](Index i, Index j) -> double { return a(i, j); });
}

// Times 2^exponent, and rounded to T.
template <Real T>
Matrix<T> from_eigen(const Dense& a, int exponent = 0) {
  const double scale = std::ldexp(1, exponent);
  return Matrix<T>::generate(a.rows(), a.cols(), [&](Index i, Index j) { return a(i, j) * scale; });
}

}  // namespace hotloop
