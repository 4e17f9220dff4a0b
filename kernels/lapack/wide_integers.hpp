// A LAPACK with 64-bit integers has the same names as one with 32, and preloading puts ours in
// front of both. A caller whose own LAPACK is of that kind must still reach it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace hotloop::lapack {

// Fortran's convention: every argument by address, and then the length of each string. No routine
// has more than three, and further ones do no harm.
template <class... Arguments>
void call_fortran(void* routine, Arguments... arguments) {
  using std::size_t;
  reinterpret_cast<void (*)(Arguments..., size_t, size_t, size_t)>(routine)(arguments..., 1, 1, 1);
}

class WideRoutine {
 public:
  // `idle_arguments` are those of a call that has nothing to do, one character for each: a letter,
  // a number, or 1 for an array.
  constexpr WideRoutine(const char* name, const char* idle_arguments)
      : name_(name), idle_arguments_(idle_arguments) {}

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
  const char* idle_arguments_;
  std::atomic<const Site*> sites_{nullptr};
};

// Another LAPACK's routine may call ours while we try its integers, which is no call of the host's.
bool is_within_probe();

}  // namespace hotloop::lapack
