// Keeps the kernels' arithmetic apart from the caller's floating-point state.
//
// On x86-64 and AArch64 this reads the registers itself, since <cfenv> takes longer than a small
// factorization.
#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

#include "core/basics.hpp"

#if defined(HOTLOOP_PLAIN_ARITHMETIC) && (__FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__))
#error "A fast-math flag has reached hotloop's kernels, which would then accept a NaN pivot"
#endif

namespace hotloop::kernels {

// Flush-to-zero would turn a large pivot's reciprocal into 0. Only a study keeps that mode, as a
// part of its toolchain.
#ifdef HOTLOOP_PLAIN_ARITHMETIC
inline constexpr bool kKeepsSubnormals = true;
#else
inline constexpr bool kKeepsSubnormals = false;
#endif

#if defined(__x86_64__)
using Mode = unsigned;
HOTLOOP_INLINE Mode current_mode() { return _mm_getcsr(); }
HOTLOOP_INLINE void set_mode(Mode mode) { _mm_setcsr(mode); }

inline constexpr Mode kFlushing = 0x8040;  // of results, and of operands
inline constexpr Mode kWatched = _MM_MASK_MASK | (kKeepsSubnormals ? kFlushing : 0);
HOTLOOP_INLINE bool is_plain(Mode mode) { return (mode & kWatched) == _MM_MASK_MASK; }
HOTLOOP_INLINE void make_plain(Mode mode) { set_mode((mode & ~kWatched) | _MM_MASK_MASK); }

HOTLOOP_INLINE unsigned raised_flags() { return current_mode(); }
HOTLOOP_INLINE void set_flags(unsigned flags) { set_mode(flags); }
#elif defined(__aarch64__)
using Mode = std::uint64_t;
HOTLOOP_INLINE Mode current_mode() {
  Mode mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
HOTLOOP_INLINE void set_mode(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }

inline constexpr Mode kTraps = 0x9f00;
inline constexpr Mode kFlushing = 0x1000003;  // FZ, and FIZ and AH, which imitate x86
inline constexpr Mode kWatched = kTraps | (kKeepsSubnormals ? kFlushing : 0);
HOTLOOP_INLINE bool is_plain(Mode mode) { return (mode & kWatched) == 0; }
HOTLOOP_INLINE void make_plain(Mode mode) { set_mode(mode & ~kWatched); }

HOTLOOP_INLINE unsigned raised_flags() {
  std::uint64_t flags = 0;
  asm volatile("mrs %0, fpsr" : "=r"(flags) : : "memory");
  return static_cast<unsigned>(flags);
}
HOTLOOP_INLINE void set_flags(std::uint64_t flags) { asm volatile("msr fpsr, %0" : : "r"(flags)); }
#else
using Mode = std::fenv_t;
HOTLOOP_INLINE Mode current_mode() {
  Mode mode;
  std::fegetenv(&mode);
  return mode;
}
HOTLOOP_INLINE void set_mode(const Mode& mode) { std::fesetenv(&mode); }

HOTLOOP_INLINE bool is_plain(const Mode& /*mode*/) { return false; }
HOTLOOP_INLINE void make_plain(Mode mode) {
  const int rounding = std::fegetround();
  std::feholdexcept(&mode);
  if (!kKeepsSubnormals) return;
  std::fesetenv(FE_DFL_ENV);
  std::fesetround(rounding);
}

// Here, PlainMode always puts the flags back.
HOTLOOP_INLINE unsigned raised_flags() { return 0; }
HOTLOOP_INLINE void set_flags(unsigned /*flags*/) {}
#endif

// Puts the exception flags back as it found them. That is for tiles, whose spare lanes compute on
// whatever they hold. It waits for all arithmetic to end, some 8 ns on Zen 3, so the paths for the
// smallest matrices instead raise nothing that the problem does not.
class UnseenExceptions {
 public:
  HOTLOOP_INLINE UnseenExceptions() = default;
  UnseenExceptions(const UnseenExceptions&) = delete;
  HOTLOOP_INLINE ~UnseenExceptions() {
    asm volatile("" ::: "memory");  // every result has been stored, and so computed
    if (raised_flags() != before_) [[unlikely]] {
      set_flags(before_);
    }
  }

 private:
  unsigned before_ = raised_flags();
};

// The host's mode, while a PlainMode has replaced it.
HOTLOOP_THREAD_LOCAL inline constinit const Mode* replaced_mode = nullptr;

// While this lives, nothing traps or is flushed to zero. The host's rounding holds.
class PlainMode {
 public:
  HOTLOOP_INLINE PlainMode() {
    if (is_plain(hosts_)) [[likely]] {
      return;
    }
    make_plain(hosts_);
    replaced_mode = &hosts_;
    has_replaced_ = true;
  }
  PlainMode(const PlainMode&) = delete;
  HOTLOOP_INLINE ~PlainMode() {
    if (has_replaced_) [[unlikely]] {
      set_mode(hosts_);
      replaced_mode = nullptr;
    }
  }

 private:
  Mode hosts_ = current_mode();
  bool has_replaced_ = false;
};

// Goes back to the host's mode for a while.
class HostsMode {
 public:
  HOTLOOP_INLINE HostsMode() {
    if (replaced_mode != nullptr) set_mode(*replaced_mode);
  }
  HostsMode(const HostsMode&) = delete;
  HOTLOOP_INLINE ~HostsMode() { set_mode(ours_); }

 private:
  Mode ours_ = current_mode();
};

}  // namespace hotloop::kernels
