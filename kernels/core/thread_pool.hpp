// The threads that OpenMP keeps for the calling thread, which we share with the host.
//
// Two things would be fatal: to ask for a thread that cannot start, and to use the pool after a
// fork, which copies libgomp's list of threads but not the threads.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Asks for a team for `on_reserved_team`: at least `wanted` threads, and at most the `offered`
// ones. False if they cannot all start. It takes none then, and leaves what there is to the host.
bool reserve_team(Index wanted, Index offered);

// Calls `function(context)` on each thread of that team, in a parallel region. False if the team
// could not start after all, and the calling thread was alone in the region.
bool on_reserved_team(void (*function)(const void* context), const void* context);

}  // namespace hotloop::kernels
