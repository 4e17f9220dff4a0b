#pragma once

#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// What a rank tells rank 0 of one benchmark. The first line has its outcome, as RankSummary takes
// it, with any `ceilings`. The others have its rows as they stand in the file, so that rank 0 only
// copies them. `answer` is the worker's: `rows` or a failure(), and perhaps `ceilings`.
std::string encode_report(int rank, const std::string& host, const Json& benchmark, Json answer,
                          bool aggregates_only);

}  // namespace hotloop
