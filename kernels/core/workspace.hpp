// Scratch memory. The calling thread keeps it, because its stack may be small, and faulting in
// fresh pages would cost a medium-sized factorization a third of its time.
#pragma once

#include <hotloop/hotloop.h>

#include "core/basics.hpp"
#include "core/floating_point.hpp"

namespace hotloop::kernels {

// The largest array that a kernel may put on the stack, of which a host may have only 32 KiB.
inline constexpr Index kLargestStackArray = Index{4} << 10;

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

// No thread keeps more than this between calls.
inline constexpr Index kLargestKeptWorkspace = Index{32} << 20;

// Runs `work(Buffers(arena, sizes...))`, in an arena of the size that the constructor takes. If
// memory has run out, runs `without()` instead, which must reach the answer by a slower path.
template <class Buffers, class Work, class Without, class... Sizes>
HOTLOOP_INLINE Index with_workspace(const Work& work, const Without& without,
                                    const Sizes&... sizes) {
  [[maybe_unused]] const UnseenExceptions unseen;  // a workspace holds what earlier calls left
  Arena measure(nullptr);
  [[maybe_unused]] const Buffers measured(measure, sizes...);

  std::byte* block = acquire_workspace(measure.used());
  if (block == nullptr) [[unlikely]] {
    return without();
  }
  Arena arena(block);
  const Index status = work(Buffers(arena, sizes...));
  if (measure.used() > kLargestKeptWorkspace) hotloop_release_workspace();
  return status;
}

}  // namespace hotloop::kernels
