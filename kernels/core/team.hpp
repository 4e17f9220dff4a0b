// Running a kernel on OpenMP's threads.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

inline constexpr Index kAllThreads = std::numeric_limits<Index>::max();

// How many threads, up to `wanted`, the next `run_on_team` may ask for.
Index claim_threads(Index wanted);

// As many threads as can each be given `grain` of the work.
HOTLOOP_INLINE Index threads_for(Index work, Index grain) {
  return work < 2 * grain ? 1 : claim_threads(work / grain);
}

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
