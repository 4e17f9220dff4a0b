#pragma once

#include <string>

#include "drivers/files/matrix_file.hpp"
#include "drivers/solve/factors.hpp"

namespace hotloop {

struct Verdict {
  double residual_ratio = 0;  // HPL's
  double error = 0;           // see estimate_error
  std::string fault = {};     // empty if x is accurate
};

template <Real T>
struct Solution {
  std::string method;
  // "ok", "inaccurate", or a breakdown: "singular", "not_positive_definite" or "zero_pivot".
  std::string status;
  Index column = 0;  // of a breakdown; the fields below are set only without one

  Matrix<T> x = {};
  double log_abs_det = 0;
  int det_sign = 0;
  double condition = 0;  // an estimate, in the 1-norm
  Verdict verdict = {};
};

// Solves A X = B with the selected variant; the system must have a b. "auto" tries Cholesky on a
// symmetric matrix, and otherwise LU. Refuses Cholesky on a matrix that is not symmetric.
template <Real T>
Solution<T> solve_system(const System<T>& system, const std::string& method);

// Refuses if x depends on a value of the files that was too small for T.
template <Real T>
Verdict judge(const System<T>& system, const Matrix<T>& x, const Factors<T>& factors);

// For a breakdown, which such a value may have caused too.
template <Real T>
void refuse_any_underflow(const System<T>& system);

}  // namespace hotloop
