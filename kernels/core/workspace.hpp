// Scratch memory: on the stack for small calls, and otherwise kept by the calling thread, because
// faulting in fresh pages would cost a medium-sized factorization a third of its time.
#pragma once

#include <hotloop/hotloop.h>

#include "core/basics.hpp"

namespace hotloop::kernels {

// What a kernel may plan to use per thread. Rounded up to huge pages, it stays under 32 MiB.
inline constexpr Index kWorkspacePerThread = Index{29} << 20;

// Enough for both packed factors of a 64 x 64 matrix of doubles.
inline constexpr Index kStackWorkspace = Index{80} << 10;

// Hands out cache-aligned pieces of one block. Without a block, it only adds up their sizes.
class Arena {
 public:
  HOTLOOP_INLINE explicit Arena(std::byte* block) : block_(block) {}

  template <class T>
  HOTLOOP_INLINE T* take(Index count) {
    T* piece = block_ == nullptr ? nullptr : reinterpret_cast<T*>(block_ + used_);
    used_ += (count * kBytes<T> + kCacheLine - 1) & -kCacheLine;
    return piece;
  }

  [[nodiscard]] HOTLOOP_INLINE Index used() const { return used_; }

 private:
  std::byte* block_;
  Index used_ = 0;
};

// Null if memory has run out. A thread has one block, so calls must not nest.
std::byte* acquire_workspace(Index bytes);
void return_workspace();

// Runs `work(Buffers(arena, sizes...))`, in an arena of the size that the constructor takes.
template <class Buffers, class Work, class... Sizes>
HOTLOOP_INLINE Index with_workspace(const Work& work, const Sizes&... sizes) {
  Arena measure(nullptr);
  [[maybe_unused]] const Buffers measured(measure, sizes...);

  alignas(kCacheLine) std::byte stack[kStackWorkspace];
  const bool on_stack = measure.used() <= kStackWorkspace;
  std::byte* block = on_stack ? stack : acquire_workspace(measure.used());
  if (block == nullptr) return HOTLOOP_ERROR_MEMORY;

  Arena arena(block);
  const Index status = work(Buffers(arena, sizes...));
  if (!on_stack) return_workspace();
  return status;
}

}  // namespace hotloop::kernels
