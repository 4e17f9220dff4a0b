// What a worker process does, and what it tells its parent.
#pragma once

#include "drivers/support/worker.hpp"
#include "drivers/validation/plan.hpp"

namespace hotloop {

// How many times --timeout the work between two calls may take.
inline constexpr double kIdleTimeouts = 60;

struct RunReport {
  enum Kind { measured, does_not_apply, no_routine, no_resources } kind = measured;
  Measure measure{};     // unless it was measured, `what` has the reason
  int threads_used = 0;  // 0 for a library that does not tell

  // Not as JSON, which has no infinity, and made --quick take a sixth more CPU time.
  [[nodiscard]] std::string encode() const;
  static RunReport decode(const std::string& message);
};

// Sends JSON with the `library` that it loaded and any `fault` in that, and then each run's report.
void perform_runs(const ValidationRequest& request, const std::vector<ValidationPlan::Run>& runs,
                  const Supervisor& supervisor);

}  // namespace hotloop
