// The statistics over ranks, and which of them are slow, wrong or failed.
#pragma once

#include <map>
#include <vector>

#include "drivers/mpi/roster.hpp"

namespace hotloop {

inline constexpr double kDefaultSlowThreshold = 0.15;

class Summary {
 public:
  // RankReport's, by rank.
  using Verdicts = std::map<int, Json>;

  Summary(const Roster& roster, double slow_threshold);

  void add(const Json& benchmark, const Verdicts& verdicts);

  [[nodiscard]] bool passed() const { return wrong_.empty() && failed_.empty(); }
  [[nodiscard]] bool any_slow() const { return !slow_.empty(); }

  // docs/clusters.md lists the fields.
  [[nodiscard]] Json to_json() const;

 private:
  // Adds those of one kind that are slow to `slow`, and returns the typical rate.
  double find_slow(const std::vector<int>& ranks, const Verdicts& verdicts,
                   std::map<int, Json>& slow);
  Json& tally(std::map<int, Json>& findings, const Json& finding);

  const Roster& roster_;
  double slow_threshold_;
  Json benchmarks_ = Json::array();
  std::map<int, Json> slow_;
  std::map<int, Json> wrong_;
  std::map<int, Json> failed_;
  std::map<int, bool> was_compared_;  // of the ranks that have a time
};

}  // namespace hotloop
