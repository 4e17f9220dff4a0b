// The `avx512` variant: 512-bit vectors with masks. isa/scalar/isa.hpp documents the operations.
#pragma once

#include <immintrin.h>

#include "core/basics.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels::avx512 {

using ThisVariant = Avx512;

// The register tile: 24 sums, 3 left operands and a right operand take 28 of the 32 registers.
inline constexpr int kTileVectors = 3;
inline constexpr int kTileColumns = 8;

template <class T>
struct Register;
template <>
struct Register<float> {
  using Type = __m512;
  using Mask = __mmask16;
};
template <>
struct Register<double> {
  using Type = __m512d;
  using Mask = __mmask8;
};

template <class T>
struct Vec {
  static constexpr int kWidth = 64 / sizeof(T);
  typename Register<T>::Type raw;

  HOTLOOP_INLINE static Vec broadcast(T x) {
    if constexpr (kSingle) return {_mm512_set1_ps(x)};
    if constexpr (!kSingle) return {_mm512_set1_pd(x)};
  }
  template <class Value>
  HOTLOOP_INLINE static Vec generate(const Value& f) {
    if constexpr (kSingle) {
      return {_mm512_set_ps(f(15), f(14), f(13), f(12), f(11), f(10), f(9), f(8), f(7), f(6), f(5),
                            f(4), f(3), f(2), f(1), f(0))};
    } else {
      return {_mm512_set_pd(f(7), f(6), f(5), f(4), f(3), f(2), f(1), f(0))};
    }
  }

  HOTLOOP_INLINE static Vec load(const T* p) {
    if constexpr (kSingle) return {_mm512_loadu_ps(p)};
    if constexpr (!kSingle) return {_mm512_loadu_pd(p)};
  }
  HOTLOOP_INLINE void store(T* p) const {
    if constexpr (kSingle) _mm512_storeu_ps(p, raw);
    if constexpr (!kSingle) _mm512_storeu_pd(p, raw);
  }

  HOTLOOP_INLINE static Vec load(const T* p, Range lanes) {
    if constexpr (kSingle) return {_mm512_maskz_loadu_ps(mask(lanes), p)};
    if constexpr (!kSingle) return {_mm512_maskz_loadu_pd(mask(lanes), p)};
  }
  HOTLOOP_INLINE void store(T* p, Range lanes) const {
    if constexpr (kSingle) _mm512_mask_storeu_ps(p, mask(lanes), raw);
    if constexpr (!kSingle) _mm512_mask_storeu_pd(p, mask(lanes), raw);
  }

  // Eight doubles fill a vector. Eight floats fill half of one, so rows i and i + 8 share it.
  HOTLOOP_INLINE static void load_transposed(const T* p, Index ld, Range lanes,
                                             Vec (&columns)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int i = 0; i < kTileColumns; ++i) {
      if constexpr (kSingle) {
        const auto row = [&](int lane) HOTLOOP_INLINE_LAMBDA {
          return lanes.contains(lane) ? _mm256_loadu_ps(p + lane * ld) : _mm256_setzero_ps();
        };
        columns[i].raw = _mm512_insertf32x8(_mm512_castps256_ps512(row(i)), row(i + 8), 1);
      } else {
        columns[i] = lanes.contains(i) ? load(p + i * ld) : broadcast(0);
      }
    }
    transpose_8x8(columns);
  }
  HOTLOOP_INLINE static void store_transposed(T* p, Index ld, Range lanes,
                                              const Vec (&columns)[kTileColumns]) {
    Vec rows[kTileColumns];
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) rows[c] = columns[c];
    transpose_8x8(rows);
    HOTLOOP_UNROLL
    for (int i = 0; i < kWidth; ++i) {
      if (!lanes.contains(i)) continue;
      if constexpr (kSingle) {
        const __m512 pair = rows[i % 8].raw;
        _mm256_storeu_ps(p + i * ld,
                         i < 8 ? _mm512_extractf32x8_ps(pair, 0) : _mm512_extractf32x8_ps(pair, 1));
      } else {
        rows[i].store(p + i * ld);
      }
    }
  }

  [[nodiscard]] HOTLOOP_INLINE Vec with(Range lanes, Vec other) const {
    return with_bits(mask(lanes), 0, other);
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with_bits(std::uint32_t bits, int first, Vec other) const {
    const auto chosen = static_cast<typename Register<T>::Mask>(bits >> first);
    if constexpr (kSingle) return {_mm512_mask_blend_ps(chosen, raw, other.raw)};
    if constexpr (!kSingle) return {_mm512_mask_blend_pd(chosen, raw, other.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec tripled(int part) const {
    return shuffle(*this, *this,
                   [&](int i) HOTLOOP_INLINE_LAMBDA { return (part * kWidth + i) / 3; });
  }
  [[nodiscard]] HOTLOOP_INLINE Vec reversed() const {
    return shuffle(*this, *this, [](int i) HOTLOOP_INLINE_LAMBDA { return kWidth - 1 - i; });
  }

  [[nodiscard]] HOTLOOP_INLINE Vec abs() const {
    if constexpr (kSingle) return {_mm512_abs_ps(raw)};
    if constexpr (!kSingle) return {_mm512_abs_pd(raw)};
  }
  // With a full mask, because the plain intrinsic draws a false warning from GCC 12.
  [[nodiscard]] HOTLOOP_INLINE Vec max(Vec other) const {
    if constexpr (kSingle) return {_mm512_maskz_max_ps(0xffff, other.raw, raw)};
    if constexpr (!kSingle) return {_mm512_maskz_max_pd(0xff, other.raw, raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE unsigned equals(Vec other) const {
    if constexpr (kSingle) return _mm512_cmp_ps_mask(raw, other.raw, _CMP_EQ_OQ);
    if constexpr (!kSingle) return _mm512_cmp_pd_mask(raw, other.raw, _CMP_EQ_OQ);
  }

  [[nodiscard]] HOTLOOP_INLINE Vec largest() const {
    return reduce([](Vec x, Vec y) HOTLOOP_INLINE_LAMBDA { return x.max(y); });
  }
  [[nodiscard]] HOTLOOP_INLINE T sum() const {
    return reduce([](Vec x, Vec y) HOTLOOP_INLINE_LAMBDA { return x + y; }).first();
  }
  [[nodiscard]] HOTLOOP_INLINE T first() const { return raw[0]; }

  // Given the intrinsic, GCC shuffles the sums between registers and spills some.
  HOTLOOP_INLINE void subtract_product(Vec x, Vec y) {
#ifdef __AVX512F__
    if constexpr (kSingle) asm("vfnmadd231ps %2, %1, %0" : "+v"(raw) : "v"(x.raw), "v"(y.raw));
    if constexpr (!kSingle) asm("vfnmadd231pd %2, %1, %0" : "+v"(raw) : "v"(x.raw), "v"(y.raw));
#else  // the tests' emulated vectors fit no register
    *this = multiply_subtract(x, y, *this);
#endif
  }

  HOTLOOP_INLINE Vec operator+(Vec y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Vec operator-(Vec y) const { return {raw - y.raw}; }
  HOTLOOP_INLINE Vec operator*(Vec y) const { return {raw * y.raw}; }
  HOTLOOP_INLINE Vec operator/(Vec y) const { return {raw / y.raw}; }

 private:
  static constexpr bool kSingle = sizeof(T) == 4;

  HOTLOOP_INLINE static auto mask(Range lanes) {
    return static_cast<typename Register<T>::Mask>((~0U << lanes.begin) & ~(~0U << lanes.end));
  }

  // Lane i is lane `f(i)` of x followed by y.
  template <class Source>
  HOTLOOP_INLINE static Vec shuffle(Vec x, Vec y, const Source& f) {
    if constexpr (kSingle) {
      const __m512i from = _mm512_set_epi32(f(15), f(14), f(13), f(12), f(11), f(10), f(9), f(8),
                                            f(7), f(6), f(5), f(4), f(3), f(2), f(1), f(0));
      return {_mm512_permutex2var_ps(x.raw, from, y.raw)};
    } else {
      const __m512i from = _mm512_set_epi64(f(7), f(6), f(5), f(4), f(3), f(2), f(1), f(0));
      return {_mm512_permutex2var_pd(x.raw, from, y.raw)};
    }
  }

  template <class Combine>
  [[nodiscard]] HOTLOOP_INLINE Vec reduce(const Combine& combine) const {
    Vec x = *this;
    HOTLOOP_UNROLL
    for (int round = 0; round < (kSingle ? 4 : 3); ++round) {
      x = combine(x, shuffle(x, x, [&](int i) HOTLOOP_INLINE_LAMBDA { return i ^ (1 << round); }));
    }
    return x;
  }

  // Each round exchanges one bit of the vector's number with that bit of the lane's.
  HOTLOOP_INLINE static void transpose_8x8(Vec (&v)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int round = 0; round < 3; ++round) {
      const int bit = 1 << round;
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) {
        if ((c & bit) != 0) continue;
        const Vec x = v[c];
        const Vec y = v[c + bit];
        v[c] = shuffle(x, y, [&](int i) HOTLOOP_INLINE_LAMBDA {
          return (i & bit) != 0 ? kWidth + i - bit : i;
        });
        v[c + bit] = shuffle(x, y, [&](int i) HOTLOOP_INLINE_LAMBDA {
          return (i & bit) != 0 ? kWidth + i : i + bit;
        });
      }
    }
  }
};

HOTLOOP_INLINE Vec<float> multiply_add(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {_mm512_fmadd_ps(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_add(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {_mm512_fmadd_pd(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<float> multiply_subtract(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {_mm512_fnmadd_ps(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_subtract(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {_mm512_fnmadd_pd(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE float multiply_subtract(float x, float y, float z) {
  return __builtin_fmaf(-x, y, z);
}
HOTLOOP_INLINE double multiply_subtract(double x, double y, double z) {
  return __builtin_fma(-x, y, z);
}

}  // namespace hotloop::kernels::avx512
