#include "drivers/support/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <exception>
#include <iostream>

#include "drivers/support/error.hpp"

namespace hotloop {

void guard_streams() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // This takes the lowest free number, and can be neither read nor written.
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH | O_CLOEXEC);
  }
}

void print_message(std::string_view text) noexcept {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_result(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  flush_standard_output();
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || !std::cout.flush()) {
    throw Refusal("cannot write standard output: {}", std::strerror(errno));
  }
}

void deliver(const std::vector<std::function<void()>>& deliveries) {
  std::exception_ptr first_failure;
  for (const auto& delivery : deliveries) {
    try {
      delivery();
    } catch (const std::exception&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace hotloop
