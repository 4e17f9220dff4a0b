#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <string>

#include "drivers/support/streams.hpp"

namespace hotloop {

// On standard error: one line that is rewritten on a terminal, and a line per step in a log.
class Progress {
 public:
  explicit Progress(std::size_t steps) : steps_(steps) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (on_terminal_) print_message(kClearLine);
  }

  void start_step(const std::string& what) {
    print_message(fmt::format("{}[{}/{}] {}{}", on_terminal_ ? kClearLine : "", ++started_, steps_,
                              what, on_terminal_ ? "" : "\n"));
  }

 private:
  static constexpr const char* kClearLine = "\r\033[K";
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::size_t steps_;
  std::size_t started_ = 0;
};

}  // namespace hotloop
