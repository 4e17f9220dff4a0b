// What the results of `validate` come to, over one process or many ranks.
#pragma once

#include <map>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// The kernel, precision and variant of a result or a failure.
std::string row_key(const Json& row);

// The error ratio over its limit. Infinite for a failure that has no finite ratio.
double share_of_limit(const Json& row);

bool is_wrong(const Json& row);

class ValidationVerdict {
 public:
  // Each of `ranks` has a `rank` and a `host`, and had these very results and failures. `gap` is
  // null, or the `failure` and `message` that kept them from checking all that was asked for.
  // Returns whether they passed.
  bool add(const Json& ranks, const Json& results, const Json& failures, const Json& gap);

  [[nodiscard]] bool passed() const {
    return has_runs_ && wrong_ranks.empty() && failed_ranks.empty();
  }

  // For each kernel, precision and variant: the worst rank's result, with the counts of all.
  [[nodiscard]] Json totals() const;

  Json wrong_ranks = Json::array();
  Json failed_ranks = Json::array();

 private:
  void add_to_totals(const Json& row, std::int64_t ranks);

  std::map<std::string, Json> totals_;
  bool has_runs_ = false;
};

}  // namespace hotloop
