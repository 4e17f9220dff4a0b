#include "core/caches.hpp"

#include <unistd.h>

#include "core/once.hpp"

namespace hotloop::kernels {
namespace {

constexpr Index kKiB = 1024;

// Emulators and some Arm systems report nothing, or nonsense.
Index reported_size(int name, Index usual, Index largest) {
  const Index bytes = sysconf(name);
  return bytes >= usual / 2 ? min(bytes, largest) : usual;
}

Caches reported_sizes() {
  return {reported_size(_SC_LEVEL1_DCACHE_SIZE, 32 * kKiB, 64 * kKiB),
          reported_size(_SC_LEVEL2_CACHE_SIZE, 512 * kKiB, 2048 * kKiB)};
}

}  // namespace

const Caches& caches() { return once<reported_sizes>(); }

}  // namespace hotloop::kernels
