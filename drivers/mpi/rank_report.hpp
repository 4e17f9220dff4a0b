// What a rank tells rank 0 of one benchmark. Each rank writes out its own rows, so that rank 0 only
// reads a short verdict and copies the rest.
#pragma once

#include <string>
#include <string_view>

#include "drivers/support/json.hpp"

namespace hotloop {

// `outcome` is the worker's: `rows` or a failure(), and perhaps `ceilings`.
std::string encode_report(int rank, const std::string& host, const Json& benchmark, Json outcome,
                          bool aggregates_only);

struct RankReport {
  explicit RankReport(std::string_view encoded);

  // `failure` and `message`; or the median's `gflop_per_second` and `gbyte_per_second`, and the
  // fastest repetition's `best_gflop_per_second`. Also `ceilings`, if they were just measured.
  Json verdict;
  std::string_view rows;  // as they stand in the file
};

}  // namespace hotloop
