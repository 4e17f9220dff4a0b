// The memory that a kernel plans for.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// In bytes.
struct Capacities {
  Index level1;     // one core's data cache
  Index level2;     // and the one behind it
  Index workspace;  // for each thread
};

// Rounded up to huge pages, it stays under 32 MiB.
inline constexpr Index kWorkspacePerThread = Index{29} << 20;

// Zero until the thread first asks.
[[gnu::visibility("hidden")]] HOTLOOP_THREAD_LOCAL extern constinit Capacities thread_capacities;
void use_reported_capacities();

// The machine's, or those that the calling thread has made up.
HOTLOOP_INLINE const Capacities& capacities() {
  if (thread_capacities.level1 == 0) [[unlikely]] {
    use_reported_capacities();
  }
  return thread_capacities;
}

}  // namespace hotloop::kernels
