// The statistics over a cluster's ranks, and which of them are slow, wrong or failed.
#pragma once

#include <map>
#include <vector>

#include "drivers/bench/yardstick.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

struct RankRules {
  double slow_threshold = kDefaultSlowThreshold;
  bool fail_on_slow = true;
};

class RankSummary {
 public:
  // Each of `ranks` has its `rank`, `host` and `kind`, and may have `is_crowded`, and how it is
  // `unlike` the others. An obstacle has the `rank`, `failure` and
  // `message` of one that cannot do all that was asked for.
  RankSummary(const Json& ranks, const Json& obstacles, RankRules rules);

  // An outcome has its `rank`, and either a `failure` and `message`, or the `flops` and `bytes` of
  // a call and the `seconds` of each repetition. One that is `disturbed` is compared with no other.
  // Returns the GFLOP/s of each rank that has a time.
  std::map<int, double> add(Json benchmark, const Json& outcomes);

  [[nodiscard]] bool is_right() const { return wrong_.empty() && failed_.empty(); }
  // A rank that was disturbed, or had nobody to be compared with, has not shown that it is not.
  [[nodiscard]] bool may_be_slow() const;
  [[nodiscard]] bool passed() const {
    return is_right() && !(rules_.fail_on_slow && may_be_slow());
  }

  // schemas/cluster-bench.schema.json describes the fields.
  [[nodiscard]] Json to_json() const;

 private:
  struct Rates;

  [[nodiscard]] Json name(int rank) const;
  [[nodiscard]] Json failure_of(const Json& outcome) const;
  // Adds those of one kind that are slow to `slow`, and returns that kind's statistics.
  Json compare(std::vector<Rates> alike, std::map<int, Json>& slow);
  [[nodiscard]] Json statistics(const std::vector<Rates>& ranks) const;
  [[nodiscard]] Json uncompared() const;

  RankRules rules_;
  std::map<int, Json> ranks_;
  Json benchmarks_ = Json::array();
  std::map<int, Json> slow_;
  std::map<int, Json> disturbed_;
  std::map<int, Json> unlike_;
  std::map<int, Json> wrong_;
  std::map<int, Json> failed_;
  std::map<int, bool> was_compared_;  // of the ranks that have a time
};

}  // namespace hotloop
