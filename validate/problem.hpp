// Linear systems with their answers. Eigen, in double precision, is the oracle.
#pragma once

#include <vector>

#include "validate/array.hpp"
#include "validate/random.hpp"

namespace hotloop {

template <Real T>
struct RightHandSides {
  Matrix<T> b;
  Matrix<double> x;
};

template <Real T>
struct Problem {
  Matrix<T> a;
  RightHandSides<T> direct{};      // A X = B
  RightHandSides<T> transposed{};  // A^T X = B
  double condition = 1;            // in the 1-norm

  // What a factorization must give, as it stores it. Empty where rounding could decide.
  Matrix<double> factors{};
  std::vector<std::int32_t> pivots{};
  // Each entry of X is well conditioned, even a small one.
  bool x_is_known_entrywise = false;
};

enum class Sides {
  random,       // B comes from a random X
  unit_vectors  // as when inverting; the last column is zero
};

// 2^exponent times `unscaled`, rounded to T, with Eigen's solutions of exactly that system.
template <Real T>
Problem<T> solved_problem(const Matrix<double>& unscaled, int exponent, Index nrhs, Random& random,
                          Sides sides = Sides::random);

enum class Factors { cholesky, pivoted_lu, lu, lower, unit_lower, upper, unit_upper };

// A matrix multiplied together from chosen factors. These are near the identity and have no small
// entries, so a stable algorithm gets every one back to a few roundoffs. Norms hide an error in a
// small entry; this does not. `graded` scales the unknowns over many orders of magnitude.
template <Real T>
Problem<T> known_problem(Factors kind, Index rows, Index cols, Index nrhs, bool graded,
                         Random& random);

}  // namespace hotloop
