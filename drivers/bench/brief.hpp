#pragma once

#include <string>

#include "drivers/bench/results.hpp"

namespace hotloop {

// The run on one screen, of at most 60 lines: whether all was right, on what machine, the chief
// rates and leads, and what deserves a look.
std::string format_brief(const Results& results);

}  // namespace hotloop
