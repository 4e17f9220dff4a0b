// Who takes part in a cluster run, and which ranks are alike.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drivers/check/inventory.hpp"
#include "drivers/machine/share.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

// What a rank says of itself. `context` is describe_run()'s, or null if its worker could not start.
// `obstacle` is null, or the failure() that keeps it from something that was asked for.
std::string introduction(const std::string& host, const Share& share, const Json& context,
                         const Json& obstacle);

class Roster {
 public:
  explicit Roster(const std::vector<std::string>& introductions);

  [[nodiscard]] int size() const { return static_cast<int>(ranks_.size()); }
  [[nodiscard]] const Json& ranks() const { return ranks_; }
  [[nodiscard]] const Json& kinds() const { return kinds_; }
  [[nodiscard]] const Json& obstacles() const { return obstacles_; }

  // Those of each kind's first rank are kept.
  void note_ceilings(int rank, const Json& ceilings);

  // The run's context, with the fields that docs/clusters.md lists.
  [[nodiscard]] Json context() const;
  [[nodiscard]] std::vector<std::string> describe_warnings() const;

 private:
  int join_kind(int rank, int ranks_on_node, const Json& run);
  // Of ranks that have the same processor, and as many ranks on their node.
  void note_unlike(const std::map<int, Inventory>& by_rank);

  Json first_context_;
  Json ranks_ = Json::array();
  Json kinds_ = Json::array();
  std::map<std::string, int> kind_by_traits_;
  std::vector<int> first_of_kind_;
  Json obstacles_ = Json::array();
  std::map<std::string, std::vector<int>> warnings_;
};

}  // namespace hotloop
