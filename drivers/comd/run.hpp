#pragma once

#include "drivers/comd/options.hpp"
#include "drivers/support/ranks.hpp"

namespace hotloop::comd {

// The whole command, on every rank. Returns the exit status.
int run(const Options& options, const Ranks& ranks);

}  // namespace hotloop::comd
