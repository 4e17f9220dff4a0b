#pragma once

#include "drivers/validation/plan.hpp"

namespace hotloop {

// The shell command that repeats only this run, from any folder, with this process's libraries and
// settings. `library` is what --lapack loaded, or empty.
std::string rerun_command(const ValidationRequest& request, const std::string& library,
                          const ValidationPlan::Run& run);

}  // namespace hotloop
