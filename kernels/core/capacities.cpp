#include "core/capacities.hpp"

#include <hotloop/hotloop.h>
#include <unistd.h>

#include "core/once.hpp"

namespace hotloop::kernels {
namespace {

constexpr Capacities kUsual{32 << 10, 512 << 10, kWorkspacePerThread};
constexpr Capacities kLargest{64 << 10, 2048 << 10, kWorkspacePerThread};

// Emulators and some Arm systems report nothing, or nonsense.
Index reported_size(int name, Index usual, Index largest) {
  const Index bytes = sysconf(name);
  return bytes >= usual / 2 ? min(bytes, largest) : usual;
}

Capacities reported_capacities() {
  return {reported_size(_SC_LEVEL1_DCACHE_SIZE, kUsual.level1, kLargest.level1),
          reported_size(_SC_LEVEL2_CACHE_SIZE, kUsual.level2, kLargest.level2), kUsual.workspace};
}

}  // namespace

HOTLOOP_THREAD_LOCAL constinit Capacities thread_capacities{};

void use_reported_capacities() { thread_capacities = once<reported_capacities>(); }

}  // namespace hotloop::kernels

void hotloop_assume_capacities(int64_t level1, int64_t level2, int64_t workspace) {
  using namespace hotloop::kernels;
  use_reported_capacities();
  if (level1 > 0) thread_capacities.level1 = min(level1, kLargest.level1);
  if (level2 > 0) thread_capacities.level2 = min(level2, kLargest.level2);
  if (workspace > 0) thread_capacities.workspace = min(workspace, kLargest.workspace);
}
