#include "core/workspace.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <cstdlib>
#include <optional>

#include "core/once.hpp"
#include "core/shortage.hpp"

namespace hotloop::kernels {
namespace {

// Holds both packed factors of a 64 x 64 matrix of doubles. A host may have a thousand threads that
// never need more, and should not pay a huge page for each.
constexpr Index kSmallBlock = Index{128} << 10;
constexpr Index kPage = Index{4} << 10;
constexpr Index kHugePage = Index{2} << 20;

struct Block {
  std::byte* data;
  Index bytes;
};

HOTLOOP_THREAD_LOCAL Block kept;

// A thread_local's destructor would do, but the C library aborts if it has no memory to note one.
std::optional<pthread_key_t> make_release_key() {
  pthread_key_t key{};
  if (pthread_key_create(&key, [](void*) { hotloop_release_workspace(); }) != 0) return {};
  return key;
}

bool release_when_thread_ends() {
  const std::optional<pthread_key_t>& key = once<make_release_key>();
  return key && pthread_setspecific(*key, &kept) == 0;
}

[[gnu::noinline]] std::byte* allocate(Index bytes) {
  hotloop_release_workspace();
  const bool is_small = bytes <= kSmallBlock;
  const Index size = round_up(bytes, is_small ? kSmallBlock : kHugePage);
  void* data =
      release_when_thread_ends() ? std::aligned_alloc(is_small ? kPage : kHugePage, size) : nullptr;
  if (data == nullptr) {
    record_shortage("memory");
    return nullptr;
  }
  // Huge pages keep a packed block contiguous in the physically indexed L2 cache.
  if (!is_small) madvise(data, size, MADV_HUGEPAGE);
  kept = {static_cast<std::byte*>(data), size};
  return kept.data;
}

}  // namespace

std::byte* acquire_workspace(Index bytes) {
  return bytes <= kept.bytes ? kept.data : allocate(bytes);
}

}  // namespace hotloop::kernels

void hotloop_release_workspace() {
  using hotloop::kernels::kept;
  std::free(kept.data);
  kept = {};
}
