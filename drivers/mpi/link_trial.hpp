#pragma once

#include "drivers/check/host.hpp"
#include "drivers/mpi/world.hpp"

namespace hotloop {

// Sends messages back and forth, and checks what arrives. The `partner` must do the same, and gets
// the same figures.
Link try_link(const World& world, int partner, const std::string& name);

}  // namespace hotloop
