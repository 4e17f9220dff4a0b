// From what was measured to what is wrong. docs/check.md states the rules.
#pragma once

#include "drivers/check/expectation.hpp"

namespace hotloop {

// Gives each host its findings.
void judge(std::vector<Host>& hosts, const Expectation& expectation, double threshold);

// Adds only what shows beside the other hosts, for results that were judged apart.
void compare_fellows(std::vector<Host>& hosts, double threshold);

}  // namespace hotloop
