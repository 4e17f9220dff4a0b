#pragma once

#include <string>

#include "drivers/bench/results.hpp"

namespace hotloop {

// The run for a person: the machine, every benchmark, an overview, and what was skipped.
std::string format_report(const Results& results);

}  // namespace hotloop
