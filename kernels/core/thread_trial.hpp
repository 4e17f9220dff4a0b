// OpenMP has no way to say that a thread could not start: its runtimes end the process.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Whether the runtime could now start this many more threads from the calling one. It finds out by
// starting as many of its own, with the runtime's size of stack.
bool can_start_threads(Index count);

}  // namespace hotloop::kernels
