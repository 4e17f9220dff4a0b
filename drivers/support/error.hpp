#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace hotloop {

enum ExitStatus { kSuccess = 0, kFailureFound = 1, kRefused = 2 };

// Wrong usage, unreadable input, or something that is not available. Ends the run with kRefused.
class Refusal : public std::runtime_error {
 public:
  template <class... Args>
  explicit Refusal(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace hotloop
