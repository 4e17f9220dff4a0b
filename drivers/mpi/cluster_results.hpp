#pragma once

#include <string>
#include <vector>

#include "drivers/bench/rank_summary.hpp"
#include "drivers/mpi/roster.hpp"

namespace hotloop {

// What rank 0 keeps of a run. The rows only pass through it.
class ClusterResults {
 public:
  ClusterResults(const std::vector<std::string>& introductions, std::string mpi_library,
                 RankRules rules);

  // Takes each rank's encode_report() on one benchmark, and returns their rows as they stand in the
  // file.
  std::string add(const Json& benchmark, const std::vector<std::string>& reports);

  [[nodiscard]] Json context() const;

  Roster roster;
  RankSummary summary;
  bool complete = false;

 private:
  std::string mpi_library_;
};

// The run for a person.
std::string format_cluster_report(const ClusterResults& results);

}  // namespace hotloop
