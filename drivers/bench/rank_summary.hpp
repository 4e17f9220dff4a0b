// The statistics over a cluster's ranks, and which of them are slow, wrong or failed.
#pragma once

#include <map>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

inline constexpr double kDefaultSlowThreshold = 0.15;

class RankSummary {
 public:
  // Each of `ranks` has its `rank`, `host` and `kind`. An obstacle has the `rank`, `failure` and
  // `message` of one that cannot do all that was asked for.
  RankSummary(const Json& ranks, const Json& obstacles, double slow_threshold);

  // An outcome has its `rank`, and either a `failure` and `message`, or the `flops` and `bytes` of
  // a call and the `seconds` of each repetition. One that is `disturbed` is compared with no other.
  // Returns the GFLOP/s of each rank that has a time.
  std::map<int, double> add(Json benchmark, const Json& outcomes);

  [[nodiscard]] bool passed() const { return wrong_.empty() && failed_.empty(); }
  // A disturbed rank has not shown that it is not.
  [[nodiscard]] bool may_be_slow() const { return !slow_.empty() || !disturbed_.empty(); }

  // schemas/cluster-bench.schema.json describes the fields.
  [[nodiscard]] Json to_json() const;

 private:
  struct Rates;

  [[nodiscard]] Json name(int rank) const;
  [[nodiscard]] Json failure_of(const Json& outcome) const;
  // Adds those of one kind that are slow to `slow`, and returns that kind's statistics.
  Json compare(std::vector<Rates> alike, std::map<int, Json>& slow);
  static Json statistics(const std::vector<Rates>& ranks);

  double slow_threshold_;
  std::map<int, Json> ranks_;
  Json benchmarks_ = Json::array();
  std::map<int, Json> slow_;
  std::map<int, Json> disturbed_;
  std::map<int, Json> wrong_;
  std::map<int, Json> failed_;
  std::map<int, bool> was_compared_;  // of the ranks that have a time
};

}  // namespace hotloop
