// A result in CoMD's own words.
#pragma once

#include "drivers/comd/options.hpp"
#include "drivers/support/json.hpp"

namespace hotloop::comd {

// The parts of standard output, in their order.
std::string opening_text(const Json& result, const Options& options);
std::string row_text(const Json& row, Index owned_atoms);
std::string closing_text(const Json& result);

std::string yaml_report(const Json& result, const Options& options);

}  // namespace hotloop::comd
