// Test matrices that take O(n^2) time to make. Only one has or leads to subnormal entries.
#pragma once

#include <cmath>

#include "validate/array.hpp"
#include "validate/random.hpp"

namespace hotloop {

// HPL's: uniform in [-0.5, 0.5].
template <Real T>
Matrix<T> random_matrix(Index rows, Index cols, Random& random) {
  return Matrix<T>::generate(rows, cols, [&](Index, Index) { return random.uniform(-0.5, 0.5); });
}

// Stable without pivoting. The diagonal varies, so that no scaling can be left out unnoticed.
template <Real T>
Matrix<T> diagonally_dominant_matrix(Index n, Random& random) {
  Matrix<T> a = random_matrix<T>(n, n, random);
  for (Index i = 0; i < n; ++i) {
    a(i, i) = static_cast<T>(static_cast<double>(n + 2) * random.uniform(0.5, 1));
  }
  return a;
}

// Copies one triangle onto the other.
template <Real T>
void mirror(Triangle source, Matrix<T>& a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i) {
      if (!in_triangle(source, i, j)) a(i, j) = a(j, i);
    }
  }
}

// Each of its triangles is also a well-conditioned triangular matrix.
template <Real T>
Matrix<T> positive_definite_matrix(Index n, Random& random) {
  Matrix<T> a = diagonally_dominant_matrix<T>(n, random);
  mirror(Triangle::lower, a);
  return a;
}

// Its pivots' reciprocals overflow. Every step is exact: each pivot is twice a power of two, and
// each multiplier 1/2. The exponent is odd, so that Cholesky's square roots are exact too.
template <Real T>
Matrix<T> subnormal_tridiagonal(Index n) {
  const double s = std::ldexp(1, std::same_as<T, float> ? -135 : -1031);
  return Matrix<T>::generate(n, n, [&](Index i, Index j) {
    return std::abs(i - j) > 1 ? 0 : s * (i != j ? 1 : i == 0 ? 2 : 2.5);
  });
}

// Partial pivoting doubles its last column at every step.
template <Real T>
Matrix<T> growth_matrix(Index n) {
  return Matrix<T>::generate(n, n, [n](Index i, Index j) {
    return i == j || j == n - 1 ? 1 : i > j ? -1 : 0;
  });
}

}  // namespace hotloop
