#include "validate/cases.hpp"

namespace hotloop {

std::vector<Case> validation_cases(Depth depth) {
  std::vector<Case> cases;
  const auto add = [&]<Real T>() {
    add_atom_cases<T>(cases);
    add_dense_cases<T>(depth, cases);
    add_pivot_cases<T>(cases);
    add_breakdown_cases<T>(depth, cases);
    add_argument_cases<T>(cases);
  };
  add.operator()<float>();
  add.operator()<double>();
  return cases;
}

Measure examine(const Trial& trial, const Subject& subject, Verdicts& verdicts) {
  Examination examination(subject, verdicts);
  try {
    trial(examination);
  } catch (const Unavailable&) {
    if (examination.passed()) throw;
  }
  return examination.worst();
}

}  // namespace hotloop
