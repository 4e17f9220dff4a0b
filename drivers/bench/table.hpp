#pragma once

#include <string>

#include "drivers/bench/results.hpp"

namespace hotloop {

std::string format_rate(double value);
std::string format_skipped(const Json& skipped);

// The run for a person: the machine, every benchmark, an overview, and what was skipped.
std::string format_report(const Results& results);

}  // namespace hotloop
