#include "validate/cases.hpp"

namespace hotloop {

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
