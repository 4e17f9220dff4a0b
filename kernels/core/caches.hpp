#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Bytes of one core's data caches.
struct Caches {
  Index level1;
  Index level2;
};

const Caches& caches();

}  // namespace hotloop::kernels
