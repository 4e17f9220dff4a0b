#pragma once

#include <string>

#include "drivers/bench/results.hpp"

namespace hotloop {

// The whole run for a person: the machine, its ceilings, every benchmark, and an overview.
std::string format_report(const Results& results);

}  // namespace hotloop
