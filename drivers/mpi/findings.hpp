// How ranks, and what was found of them, are put into words.
#pragma once

#include <string>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

// "rank 3 on node7", of anything with a `rank` and a `host`.
std::string who(const Json& rank);

// Such as "0-3,8", cut short if it is long.
std::string format_ranks(const std::vector<int>& ranks);

// A line for each of the first few slow, wrong or failed ranks of a summary.
std::string describe_findings(const char* heading, const Json& findings);

// Adds what `list` lacks.
void add_missing(Json& list, const Json& more);

}  // namespace hotloop
