#include "validate/cases.hpp"

namespace hotloop {

std::vector<Case> validation_cases(Depth depth) {
  std::vector<Case> cases;
  for (CaseSource* add_to : case_sources()) add_to(depth, cases);
  return cases;
}

Measure examine(const PreparedCase& prepared, const WatchedContender& watched, Verdicts& verdicts) {
  Examination examination(watched, verdicts);
  try {
    prepared(examination);
  } catch (const Unavailable&) {
    if (examination.passed()) throw;
  }
  return examination.worst();
}

}  // namespace hotloop
