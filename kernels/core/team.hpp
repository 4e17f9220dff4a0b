// Running a kernel on OpenMP's threads.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The threads that a parallel region would be offered here.
Index available_threads();

// As many threads as can each be given `grain` of the work.
HOTLOOP_INLINE Index threads_for(Index work, Index grain) {
  return work < 2 * grain ? 1 : min(work / grain, available_threads());
}

// For hotloop_threads_used(). Every thread of a team may call it.
void record_threads_used(Index threads);

using TeamFunction = void (*)(const void* context, Index rank, Index size);
void run_in_parallel_region(Index threads, TeamFunction function, const void* context);

// Calls `work(rank, size)` on up to `threads` threads. The runtime may grant fewer.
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
