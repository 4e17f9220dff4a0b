// What both of x86's vector variants do alike.
#pragma once

#include <immintrin.h>

#include "core/basics.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Up to 16 bytes between memory and a register.
template <int Bytes>
HOTLOOP_INLINE __m128 load_piece(const void* p) {
  if constexpr (Bytes == 4) return _mm_load_ss(static_cast<const float*>(p));
  if constexpr (Bytes == 8) return _mm_castsi128_ps(_mm_loadu_si64(p));
  if constexpr (Bytes == 16) return _mm_loadu_ps(static_cast<const float*>(p));
}

template <int Bytes>
HOTLOOP_INLINE void store_piece(void* p, __m128 piece) {
  if constexpr (Bytes == 4) _mm_store_ss(static_cast<float*>(p), piece);
  if constexpr (Bytes == 8) _mm_storeu_si64(p, _mm_castps_si128(piece));
  if constexpr (Bytes == 16) _mm_storeu_ps(static_cast<float*>(p), piece);
}

template <int Width, class Lanes>
HOTLOOP_INLINE void store_wholes(Lanes x, std::int32_t scale, std::int32_t* wholes) {
  using Integers [[gnu::vector_size(4 * Width)]] = std::int32_t;
  const Integers scaled = __builtin_convertvector(x, Integers) * scale;
  __builtin_memcpy(wholes, &scaled, sizeof scaled);
}

template <class T>
struct Point {
  using Lanes [[gnu::vector_size(4 * sizeof(T))]] = T;
  Lanes raw;

  HOTLOOP_INLINE static Point load(const T* p) {
    if constexpr (kBytes<T> == 4) return {_mm_loadu_ps(p)};
    if constexpr (kBytes<T> == 8) return {_mm256_loadu_pd(p)};
  }
  HOTLOOP_INLINE void store(T* p) const {
    if constexpr (kBytes<T> == 4) _mm_storeu_ps(p, raw);
    if constexpr (kBytes<T> == 8) _mm256_storeu_pd(p, raw);
  }

  [[nodiscard]] HOTLOOP_INLINE Point plus(T factor, Point y) const {
    if constexpr (kBytes<T> == 4) return {_mm_fmadd_ps(_mm_set1_ps(factor), y.raw, raw)};
    if constexpr (kBytes<T> == 8) return {_mm256_fmadd_pd(_mm256_set1_pd(factor), y.raw, raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Point minus(T factor, Point y) const {
    if constexpr (kBytes<T> == 4) return {_mm_fnmadd_ps(_mm_set1_ps(factor), y.raw, raw)};
    if constexpr (kBytes<T> == 8) return {_mm256_fnmadd_pd(_mm256_set1_pd(factor), y.raw, raw)};
  }
  HOTLOOP_INLINE Point operator+(Point y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Point operator-(Point y) const { return {raw - y.raw}; }
};

// Of `point(first)` and those after it, in 256 bits.
template <class T, class Points>
HOTLOOP_INLINE auto squared_lengths_from(const Points& point, int first) {
  if constexpr (kBytes<T> == 8) {
    const auto sums = [&](int i) HOTLOOP_INLINE_LAMBDA {
      const __m256d a = point(first + i).raw, b = point(first + i + 1).raw;
      const __m256d even = _mm256_unpacklo_pd(a, b), odd = _mm256_unpackhi_pd(a, b);
      return _mm256_fmadd_pd(even, even, odd * odd);
    };
    const __m256d low = sums(0), high = sums(2);
    return _mm256_permute2f128_pd(low, high, 0x21) + _mm256_blend_pd(low, high, 0xc);
  } else {
    const auto two = [&](int i) HOTLOOP_INLINE_LAMBDA {
      return _mm256_set_m128(point(first + i + 4).raw, point(first + i).raw);
    };
    const __m256 a = two(0), b = two(1), c = two(2), d = two(3);
    const __m256 xy_ab = _mm256_unpacklo_ps(a, b), xy_cd = _mm256_unpacklo_ps(c, d);
    const __m256 x = _mm256_shuffle_ps(xy_ab, xy_cd, 0x44),
                 y = _mm256_shuffle_ps(xy_ab, xy_cd, 0xee);
    const __m256 z = _mm256_shuffle_ps(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d), 0x44);
    return _mm256_fmadd_ps(x, x, _mm256_fmadd_ps(y, y, z * z));
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
