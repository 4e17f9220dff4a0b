// A check that is told to stop ends its cycle, and writes what it has found.
#pragma once

#include <csignal>

namespace hotloop {

inline volatile std::sig_atomic_t was_interrupted = 0;

// Forks inherit this.
inline void watch_for_interruptions() {
  const auto note = [](int) { was_interrupted = 1; };
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // as under nohup
}

}  // namespace hotloop
