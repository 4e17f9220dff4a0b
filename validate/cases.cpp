#include "validate/cases.hpp"

namespace hotloop {

std::vector<Case> validation_cases(Depth depth) {
  std::vector<Case> cases;
  const auto add = [&]<Real T>() {
    add_atom_cases<T>(cases);
    add_dense_cases<T>(depth, cases);
    add_breakdown_cases<T>(cases);
  };
  add.operator()<float>();
  add.operator()<double>();
  return cases;
}

}  // namespace hotloop
