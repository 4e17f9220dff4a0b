#pragma once

#include <map>
#include <string>

#include "drivers/validation/verdict.hpp"

namespace hotloop {

// Leaves the first few failures of each kernel, variant and precision: a whole cluster can be
// wrong.
Json abridge_validation(Json result);

// The ranks' results of `validate`, as one. Rows are kept as text, which takes far less memory.
class ClusterValidation {
 public:
  // `rank` has its `rank`, `host` and `cpus`. `result` is run_validation()'s, or a failure().
  void add(Json rank, Json result);

  [[nodiscard]] bool passed() const { return verdict_.passed(); }
  // Whether any rank has a result.
  [[nodiscard]] bool has_results() const { return !merged_.is_null(); }

  // If no rank was wrong, but none could check all that was asked for: the first one's reason.
  [[nodiscard]] std::string common_gap() const;

  [[nodiscard]] std::string to_json() const;
  [[nodiscard]] std::string to_text() const;
  [[nodiscard]] std::string to_junit() const;

 private:
  void merge(const Json& result, const std::string& who);

  Json merged_;  // as if one process had made all the runs
  ValidationVerdict verdict_;
  Json ranks_ = Json::array();
  std::map<std::string, std::string> lines_{{"results", ""}, {"failures", ""}};
  std::string junit_suites_;
};

}  // namespace hotloop
