#include "core/trail.hpp"

#include <hotloop/hotloop.h>

#include <utility>

namespace hotloop::kernels {

HOTLOOP_THREAD_LOCAL constinit Trail trail{};

}  // namespace hotloop::kernels

const char* hotloop_path_taken() {
  using namespace hotloop::kernels;
  return std::exchange(trail.paths[--trail.count % Trail::kLength], nullptr);
}
