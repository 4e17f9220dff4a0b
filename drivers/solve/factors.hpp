#pragma once

#include <numeric>

#include "validate/array.hpp"

namespace hotloop {

// Throws for a negative status, which only a lack of memory can cause in this program.
Index breakdown_column(Status status);

// The result of any of the three methods. Elimination is LU with no swaps.
template <Real T>
struct Factors {
  Matrix<T> entries;
  bool symmetric;
  std::vector<std::int32_t> pivots;

  Factors(Matrix<T> a, bool by_cholesky)
      : entries(std::move(a)), symmetric(by_cholesky), pivots(entries.rows) {
    std::iota(pivots.begin(), pivots.end(), 1);
  }

  void solve(Transpose transpose, Matrix<T>& x) const {
    breakdown_column(symmetric ? cholesky_solve(Triangle::upper, entries.view(), x.view())
                               : lu_solve(transpose, entries.view(), pivots, x.view()));
  }
};

}  // namespace hotloop
