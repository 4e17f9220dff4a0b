#pragma once

#include <string>

#include "validate/array.hpp"

namespace hotloop {

template <Real T>
struct Solution {
  std::string method;
  // "ok", "inaccurate", or a breakdown: "singular", "not_positive_definite" or "zero_pivot".
  std::string status;
  Index column = 0;  // of a breakdown; the fields below are set only without one

  Matrix<T> x = {};
  double log_abs_det = 0;
  int det_sign = 0;
  double residual_ratio = 0;
  double condition = 0;  // an estimate, in the 1-norm
};

// Solves A X = B with the selected variant. "auto" tries Cholesky on a symmetric matrix, and
// otherwise LU. Refuses Cholesky on a matrix that is not symmetric.
template <Real T>
Solution<T> solve_system(const Matrix<T>& a, const Matrix<T>& b, const std::string& method);

// Throws for a negative status, which only a lack of memory can cause in this program.
Index breakdown_column(Status status);

}  // namespace hotloop
