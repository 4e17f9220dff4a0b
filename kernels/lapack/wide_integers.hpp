// A LAPACK with 64-bit integers has the same names as one with 32, and preloading puts ours in
// front of both. A caller whose own LAPACK is of that kind must still reach it.
#pragma once

#include <atomic>
#include <cstdint>

namespace hotloop::lapack {

class WideRoutine {
 public:
  // Makes a call that has nothing to do, with 64-bit integers, and passes on its `info`.
  using EmptyCall = void (*)(void* routine, std::int64_t* info);

  constexpr WideRoutine(const char* name, EmptyCall empty_call)
      : name_(name), empty_call_(empty_call) {}

  // The routine that the code at `site` would call but for us, if it takes 64-bit integers.
  void* behind(const void* site);

  // Whether `behind` has found none. This is all that a call pays.
  [[nodiscard]] bool is_known_absent(const void* site) const {
    const Site* known = find(site);
    return known != nullptr && known->routine == nullptr;
  }

 private:
  struct Site {
    const void* address;
    void* routine;
    const Site* next;
  };

  [[nodiscard]] const Site* find(const void* site) const {
    const Site* known = sites_.load(std::memory_order_acquire);
    while (known != nullptr && known->address != site) [[unlikely]] {
        known = known->next;
      }
    return known;
  }

  const char* name_;
  EmptyCall empty_call_;
  std::atomic<const Site*> sites_{nullptr};
};

}  // namespace hotloop::lapack
