// The vocabulary of all kernels.
//
// An inline function that is compiled for several instruction sets leaves several copies under one
// name, and the linker may keep the widest. So whatever the tuned code shares is either forced
// inline or compiled once in core/, and it calls no inline function of the standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#ifndef HOTLOOP_QUICK_TO_COMPILE
#define HOTLOOP_INLINE [[gnu::always_inline]] inline
#define HOTLOOP_INLINE_LAMBDA __attribute__((always_inline))
#else  // For tests: instrumented or emulated, it would take four times as long to compile. Narrow
       // objects are linked first.
#define HOTLOOP_INLINE inline
#define HOTLOOP_INLINE_LAMBDA
#endif
// Arrays of vectors stay in registers only if every loop over them is unrolled completely.
#ifdef __clang__
// Given a count, Clang also unrolls inner loops before their bounds are known.
#pragma clang diagnostic ignored "-Wpass-failed"
#define HOTLOOP_UNROLL _Pragma("clang loop unroll(full)")
#else
#define HOTLOOP_UNROLL _Pragma("GCC unroll 24")
#endif
#define HOTLOOP_NO_UNROLL _Pragma("GCC unroll 1")
// In a library that was loaded late, any other model allocates on first use, or aborts.
#define HOTLOOP_THREAD_LOCAL [[gnu::tls_model("initial-exec")]] thread_local

namespace hotloop::kernels {

using Index = std::int64_t;

inline constexpr Index kCacheLine = 64;

enum class Triangle { lower, upper };
enum class Diagonal { stored, unit };
enum class Direction { forward, back };

// Below this, the reciprocal of a pivot overflows.
template <class T>
inline constexpr T kSmallestNormal = std::numeric_limits<T>::min();

template <class T>
inline constexpr T kNaN = std::numeric_limits<T>::quiet_NaN();

template <class T>
inline constexpr Index kBytes = sizeof(T);

HOTLOOP_INLINE constexpr Index min(Index a, Index b) { return a < b ? a : b; }
HOTLOOP_INLINE constexpr Index max(Index a, Index b) { return a > b ? a : b; }
HOTLOOP_INLINE constexpr Index clamp(Index x, Index low, Index high) {
  return max(low, min(x, high));
}
HOTLOOP_INLINE constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
HOTLOOP_INLINE constexpr Index round_up(Index a, Index b) { return ceil_div(a, b) * b; }
HOTLOOP_INLINE constexpr Index round_down(Index a, Index b) { return a / b * b; }

HOTLOOP_INLINE float magnitude(float x) { return __builtin_fabsf(x); }
HOTLOOP_INLINE double magnitude(double x) { return __builtin_fabs(x); }
HOTLOOP_INLINE float square_root(float x) { return __builtin_sqrtf(x); }
HOTLOOP_INLINE double square_root(double x) { return __builtin_sqrt(x); }
HOTLOOP_INLINE float with_sign_of(float x, float sign) { return __builtin_copysignf(x, sign); }
HOTLOOP_INLINE double with_sign_of(double x, double sign) { return __builtin_copysign(x, sign); }

// The half-open interval [begin, end): of rows, of columns, or of a vector's lanes.
struct Range {
  Index begin;
  Index end;

  [[nodiscard]] HOTLOOP_INLINE constexpr Index size() const { return end - begin; }
  [[nodiscard]] HOTLOOP_INLINE constexpr bool contains(Index i) const {
    return begin <= i && i < end;
  }
  // One of `parts` nearly equal pieces, cut at multiples of `grain` from `begin`. May be empty.
  [[nodiscard]] HOTLOOP_INLINE constexpr Range part(Index index, Index parts, Index grain) const {
    const Index grains = ceil_div(size(), grain);
    return {min(end, begin + grains * index / parts * grain),
            min(end, begin + grains * (index + 1) / parts * grain)};
  }
};

// A column-major view. Entry points take it by reference: a copy's wide loads cannot be forwarded
// from the caller's narrow stores, and that stall shows in a call of 100 ns.
template <class T>
struct Matrix {
  T* data;
  Index rows;
  Index cols;
  Index ld;

  [[nodiscard]] HOTLOOP_INLINE T* at(Index i, Index j) const { return data + i + j * ld; }
  HOTLOOP_INLINE T& operator()(Index i, Index j) const { return *at(i, j); }
  [[nodiscard]] HOTLOOP_INLINE Matrix block(Range i, Range j) const {
    return {at(i.begin, j.begin), i.size(), j.size(), ld};
  }
  [[nodiscard]] HOTLOOP_INLINE Matrix columns(Range j) const { return block({0, rows}, j); }
  [[nodiscard]] HOTLOOP_INLINE Matrix<const T> read_only() const { return {data, rows, cols, ld}; }
};

}  // namespace hotloop::kernels
