// The paths that a thread's last calls took, so that a test can tell what its cases reach.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Trail {
  static constexpr std::size_t kLength = 8;  // more than any one call leaves
  const char* paths[kLength];
  std::size_t count;
};

[[gnu::visibility("hidden")]] HOTLOOP_THREAD_LOCAL extern constinit Trail trail;

// `names` are in the order of the enumeration.
template <class Path>
HOTLOOP_INLINE void note_path(const char* const* names, Path path) {
  trail.paths[trail.count++ % Trail::kLength] = names[static_cast<int>(path)];
}

}  // namespace hotloop::kernels
