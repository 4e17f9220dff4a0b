// Memory whose size shows only as the atoms are sorted, and which outlives a call.
#pragma once

#include <cstdlib>

#include "core/basics.hpp"

namespace hotloop::kernels {

// For trivial types. Zeroed bytes are an empty one, and its owner must release it.
template <class T>
struct Buffer {
  T* data;
  Index capacity;

  HOTLOOP_INLINE T& operator[](Index i) const { return data[i]; }

  // Keeps the first `kept` entries. False, with nothing changed, if memory has run out.
  [[nodiscard]] HOTLOOP_INLINE bool reserve(Index count, Index kept = 0) {
    if (count <= capacity && data != nullptr) [[likely]] {
      return true;
    }
    const Index room = count + count / 4 + 1;
    void* larger = std::aligned_alloc(kCacheLine, round_up(room * kBytes<T>, kCacheLine));
    if (larger == nullptr) return false;
    if (kept > 0) __builtin_memcpy(larger, data, kept * kBytes<T>);
    std::free(data);
    *this = {static_cast<T*>(larger), room};
    return true;
  }

  [[nodiscard]] HOTLOOP_INLINE bool reserve_zeros(Index count) {
    if (!reserve(count)) return false;
    __builtin_memset(data, 0, count * kBytes<T>);
    return true;
  }

  HOTLOOP_INLINE void release() {
    std::free(data);
    *this = {};
  }
};

}  // namespace hotloop::kernels
