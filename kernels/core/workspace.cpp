#include "core/workspace.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <memory>

namespace hotloop::kernels {
namespace {

constexpr Index kHugePage = Index{2} << 20;
constexpr Index kLargestKept = Index{32} << 20;

struct Free {
  void operator()(std::byte* block) const { std::free(block); }
};

struct Block {
  std::unique_ptr<std::byte, Free> data;
  Index bytes = 0;
};

thread_local Block kept;

}  // namespace

std::byte* acquire_workspace(Index bytes) {
  if (bytes > kept.bytes) {
    kept = {};
    // Huge pages keep a packed block contiguous in the physically indexed L2 cache.
    const Index size = round_up(bytes, kHugePage);
    kept.data.reset(static_cast<std::byte*>(std::aligned_alloc(kHugePage, size)));
    if (!kept.data) return nullptr;
    madvise(kept.data.get(), size, MADV_HUGEPAGE);
    kept.bytes = size;
  }
  return kept.data.get();
}

void return_workspace() {
  if (kept.bytes > kLargestKept) kept = {};
}

}  // namespace hotloop::kernels

void hotloop_release_workspace() { hotloop::kernels::kept = {}; }
