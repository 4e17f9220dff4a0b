// --threads, for the commands that take a list.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "drivers/support/command_line.hpp"

namespace hotloop {

class ThreadCounts {
 public:
  void declare(Flags& flags);

  [[nodiscard]] bool empty() const { return numbers_.empty() && !has_all_; }

  // Only the counts that were given as numbers.
  [[nodiscard]] const std::set<std::int64_t>& numbers() const { return numbers_; }

  // All of them, in rising order. An MPI rank can ask only once it has its share of the node.
  [[nodiscard]] std::vector<std::int64_t> resolve() const;

 private:
  std::set<std::int64_t> numbers_;
  bool has_all_ = false;
  bool has_sweep_ = false;
};

}  // namespace hotloop
