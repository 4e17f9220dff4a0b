// What a worker answers on its channel when it has no result.
#pragma once

#include <functional>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// `kind` is cannot_run, crash or timeout.
Json failure(const std::string& kind, const std::string& message);

// Runs `work`, and turns what it throws into a failure().
Json attempt(const std::function<Json()>& work);

}  // namespace hotloop
