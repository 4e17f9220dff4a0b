// --expect: an earlier result, or promises. docs/check.md has the keys of their file.
#pragma once

#include <optional>

#include "drivers/check/standard.hpp"

namespace hotloop {

class Expectation {
 public:
  // Expects nothing.
  Expectation() = default;
  // Refuses a mistake in the file, and a figure that a check with these rates could not test.
  Expectation(const std::string& file, const std::vector<std::string>& rate_names, bool has_links,
              double threshold);
  // Of those that passed.
  Expectation(const std::vector<Host>& earlier, double threshold);

  // Its own past, or else that of the nodes most like it. Null if nothing is expected.
  [[nodiscard]] const Standard* of(const Host& host) const;

 private:
  std::map<std::string, Standard> by_host_;
  std::map<std::string, Standard> by_processor_;
  std::optional<Standard> of_any_;
};

}  // namespace hotloop
