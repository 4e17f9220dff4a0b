// Keeps the kernels' arithmetic apart from the caller's floating-point state.
//
// On x86-64 this reads MXCSR itself: <cfenv> saves the x87 unit too, which takes longer than a
// small factorization.
#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#else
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

// While a `PlainMode` lives, nothing traps or is flushed to zero. The caller's rounding holds.
//
// An `UnseenExceptions` puts the exception flags back as it found them. That is for tiles, whose
// spare lanes compute on whatever they hold. It waits for all arithmetic to end, some 8 ns on
// Zen 3, so the paths for the smallest matrices instead raise nothing that the problem does not.
#ifdef __x86_64__
class PlainMode {
 public:
  HOTLOOP_INLINE PlainMode() {
    if (is_unusual()) [[unlikely]] {
      _mm_setcsr((callers_ & ~kWatched) | _MM_MASK_MASK);
    }
  }
  PlainMode(const PlainMode&) = delete;
  HOTLOOP_INLINE ~PlainMode() {
    if (is_unusual()) [[unlikely]] {
      _mm_setcsr(callers_);
    }
  }

 private:
  static constexpr unsigned kFlushing = 0x8040;  // of results, and of operands
  static constexpr unsigned kWatched = _MM_MASK_MASK | (kKeepsSubnormals ? kFlushing : 0);

  [[nodiscard]] HOTLOOP_INLINE bool is_unusual() const {
    return (callers_ & kWatched) != _MM_MASK_MASK;
  }

  unsigned callers_ = _mm_getcsr();
};

class UnseenExceptions {
 public:
  HOTLOOP_INLINE UnseenExceptions() = default;
  UnseenExceptions(const UnseenExceptions&) = delete;
  HOTLOOP_INLINE ~UnseenExceptions() {
    asm volatile("" ::: "memory");  // every result has been stored, and so computed
    if (_mm_getcsr() != before_) [[unlikely]] {
      _mm_setcsr(before_);
    }
  }

 private:
  unsigned before_ = _mm_getcsr();
};
#else
class PlainMode {
 public:
  HOTLOOP_INLINE PlainMode() {
    const int rounding = std::fegetround();
    std::feholdexcept(&callers_);
    if (!kKeepsSubnormals) return;
    std::fesetenv(FE_DFL_ENV);
    std::fesetround(rounding);
  }
  PlainMode(const PlainMode&) = delete;
  HOTLOOP_INLINE ~PlainMode() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

struct UnseenExceptions {};  // here, PlainMode puts the flags back as well
#endif

}  // namespace hotloop::kernels
