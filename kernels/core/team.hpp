// Running a kernel on OpenMP's threads.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

inline constexpr Index kAllThreads = std::numeric_limits<Index>::max();

// For more than one.
Index claim_team(Index wanted);

// How many threads, up to `wanted` and at least 1, the next `run_on_team` may ask for.
HOTLOOP_INLINE Index claim_threads(Index wanted) { return wanted <= 1 ? 1 : claim_team(wanted); }

using TeamFunction = void (*)(const void* context, Index rank, Index size);
void run_in_parallel_region(Index threads, TeamFunction function, const void* context);

// Calls `work(rank, size)` on up to `threads` claimed threads. The runtime may grant fewer.
template <class Work>
HOTLOOP_INLINE void run_on_team(Index threads, const Work& work) {
  if (threads == 1) return work(0, 1);
  run_in_parallel_region(
      threads,
      [](const void* context, Index rank, Index size) {
        (*static_cast<const Work*>(context))(rank, size);
      },
      &work);
}

}  // namespace hotloop::kernels
