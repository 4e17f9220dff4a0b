// LAPACK's families of test matrices.
#pragma once

#include <string>
#include <vector>

#include "validate/array.hpp"
#include "validate/random.hpp"

namespace hotloop {

struct Family {
  enum Structure { diagonal, lower, upper, full, random_entries, dominant };

  std::string name;
  Structure structure = full;
  double condition = 2;
  int exponent = 0;  // the matrix is scaled by 2^exponent
};

// What a kernel needs of its matrix.
enum class Need { anything, positive_definite, triangular };

template <Real T>
std::vector<Family> lapack_families(Need need);

// Before scaling. For Need::triangular it is lower triangular.
Matrix<double> family_member(const Family& family, Need need, Index rows, Index cols,
                             Random& random);

}  // namespace hotloop
