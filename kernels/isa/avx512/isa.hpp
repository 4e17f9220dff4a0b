// The `avx512` variant: 512-bit vectors with masks. isa/scalar/isa.hpp documents the operations.
#pragma once

#include <immintrin.h>

#include "core/basics.hpp"
#include "isa/avx512/variant.hpp"
#include "isa/x86_common.hpp"
#include "tuning.hpp"

namespace hotloop::kernels::avx512 {

using ThisVariant = Avx512;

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
  static constexpr int kPiece = kWidth / 4;
  typename Register<T>::Type raw;

  struct Mask {
    typename Register<T>::Mask raw;
    [[nodiscard]] HOTLOOP_INLINE unsigned bits() const { return raw; }
  };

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

  template <class Points>
  HOTLOOP_INLINE static Vec squared_lengths(const Points& point) {
    const auto half = [&](int first) HOTLOOP_INLINE_LAMBDA {
      return reinterpret_cast<__m256>(squared_lengths_from<T>(point, first));
    };
    return from_words(_mm512_insertf32x8(_mm512_castps256_ps512(half(0)), half(kHalf), 1));
  }

  template <int Vectors>
  HOTLOOP_INLINE static Vec gather(const T* p, const std::uint8_t (&places)[kWidth]) {
    // A shuffle picks from two vectors. Beyond three shuffles, loading lane by lane is faster.
    if constexpr (Vectors > 6) {
      return generate([&](int lane) HOTLOOP_INLINE_LAMBDA { return p[places[lane]]; });
    }
    __m128i bytes{};
    __builtin_memcpy(&bytes, places, kWidth);
    // With full masks, here and below, because the plain intrinsics draw false warnings from
    // GCC 12.
    const __m512i from = kSingle ? _mm512_maskz_cvtepu8_epi32(0xffff, bytes)
                                 : _mm512_maskz_cvtepu8_epi64(0xff, bytes);
    Vec gathered{};
    HOTLOOP_UNROLL
    for (int first = 0; first < Vectors * kWidth; first += 2 * kWidth) {
      const Vec x = load(p + first);
      const Vec pair =
          shuffle(x, first + kWidth < Vectors * kWidth ? load(p + first + kWidth) : x, from);
      const __m128i not_earlier =
          _mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(first - 1)));
      gathered = first == 0 ? pair : gathered.with_bits(_mm_movemask_epi8(not_earlier), 0, pair);
    }
    return gathered;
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

  // The lower half, for substitution with 16 lanes. A masked store cannot be forwarded to a load.
  HOTLOOP_INLINE static Vec load_half(const float* p) {
    return {_mm512_insertf32x8(_mm512_setzero_ps(), _mm256_loadu_ps(p), 0)};
  }
  HOTLOOP_INLINE void store_half(float* p) const {
    _mm256_storeu_ps(p, _mm512_extractf32x8_ps(raw, 0));
  }

  // The loads and stores move the 256-bit halves into place, which saves a round of shuffles.
  HOTLOOP_INLINE static void load_transposed(const T* p, Index ld, Range lanes,
                                             Vec (&columns)[kTileColumns]) {
    const auto half = [&](int lane, int column) HOTLOOP_INLINE_LAMBDA {
      return lanes.contains(lane)
                 ? _mm256_loadu_ps(reinterpret_cast<const float*>(p + lane * ld + column))
                 : _mm256_setzero_ps();
    };
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      const int lane = c % kHalf;
      columns[c] = from_words(_mm512_insertf32x8(_mm512_castps256_ps512(half(lane, c - lane)),
                                                 half(lane + kHalf, c - lane), 1));
    }
    transpose_within_halves(columns);
  }
  HOTLOOP_INLINE static void store_transposed(T* p, Index ld, Range lanes,
                                              const Vec (&columns)[kTileColumns]) {
    Vec rows[kTileColumns];
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) rows[c] = columns[c];
    transpose_within_halves(rows);
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kWidth; ++lane) {
      if (!lanes.contains(lane)) continue;
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; c += kHalf) {
        const __m512 pair = rows[c + lane % kHalf].to_words();
        _mm256_storeu_ps(
            reinterpret_cast<float*>(p + lane * ld + c),
            lane < kHalf ? _mm512_extractf32x8_ps(pair, 0) : _mm512_extractf32x8_ps(pair, 1));
      }
    }
  }

  template <int Count, class Place>
  HOTLOOP_INLINE static void load_pieces(const Place& place, Vec (&piece)[kPiece]) {
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kPiece; ++lane) {
      const auto quarter = [&](int q) HOTLOOP_INLINE_LAMBDA {
        return load_piece<Count * sizeof(T)>(place(lane + q * kPiece));
      };
      __m512 words = _mm512_insertf32x4(_mm512_castps128_ps512(quarter(0)), quarter(1), 1);
      words = _mm512_insertf32x4(words, quarter(2), 2);
      piece[lane] = from_words(_mm512_insertf32x4(words, quarter(3), 3));
    }
    transpose_within_quarters(piece);
  }
  template <int Count>
  HOTLOOP_INLINE static void store_pieces(T* p, Index stride, const Vec (&piece)[kPiece]) {
    Vec rows[kPiece];
    HOTLOOP_UNROLL
    for (int c = 0; c < kPiece; ++c) rows[c] = piece[c % Count];
    transpose_within_quarters(rows);
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kPiece; ++lane) {
      const __m512 words = rows[lane].to_words();
      const __m128 quarters[]{_mm512_maskz_extractf32x4_ps(0xff, words, 0),
                              _mm512_maskz_extractf32x4_ps(0xff, words, 1),
                              _mm512_maskz_extractf32x4_ps(0xff, words, 2),
                              _mm512_maskz_extractf32x4_ps(0xff, words, 3)};
      HOTLOOP_UNROLL
      for (int q = 0; q < 4; ++q) {
        store_piece<Count * sizeof(T)>(p + (lane + q * kPiece) * stride, quarters[q]);
      }
    }
  }

  [[nodiscard]] HOTLOOP_INLINE Vec with_mask(Mask lanes, Vec other) const {
    if constexpr (kSingle) return {_mm512_mask_blend_ps(lanes.raw, raw, other.raw)};
    if constexpr (!kSingle) return {_mm512_mask_blend_pd(lanes.raw, raw, other.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec without(Mask lanes) const {
    return with_mask(lanes, broadcast(0));
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with(Range lanes, Vec other) const {
    return with_bits(mask(lanes), 0, other);
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with_bits(std::uint32_t bits, int first, Vec other) const {
    return with_mask(Mask{static_cast<typename Register<T>::Mask>(bits >> first)}, other);
  }
  [[nodiscard]] HOTLOOP_INLINE Vec tripled(int part) const {
    return shuffle(*this, *this,
                   [&](int i) HOTLOOP_INLINE_LAMBDA { return (part * kWidth + i) / 3; });
  }
  [[nodiscard]] HOTLOOP_INLINE Vec lookup(const std::int32_t* lanes, std::uint32_t last) const {
    const __m512i from =
        kSingle ? _mm512_loadu_si512(lanes)
                : _mm512_maskz_cvtepu32_epi64(
                      0xff, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lanes)));
    return shuffle(*this, *this,
                   _mm512_maskz_min_epu32(0xffff, from, _mm512_set1_epi32(static_cast<int>(last))));
  }

  [[nodiscard]] HOTLOOP_INLINE Vec abs() const {
    if constexpr (kSingle) return {_mm512_abs_ps(raw)};
    if constexpr (!kSingle) return {_mm512_abs_pd(raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec max(Vec other) const {
    if constexpr (kSingle) return {_mm512_maskz_max_ps(0xffff, other.raw, raw)};
    if constexpr (!kSingle) return {_mm512_maskz_max_pd(0xff, other.raw, raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec sqrt() const {
    if constexpr (kSingle) return {_mm512_maskz_sqrt_ps(0xffff, raw)};
    if constexpr (!kSingle) return {_mm512_maskz_sqrt_pd(0xff, raw)};
  }
  HOTLOOP_INLINE Vec truncate(std::int32_t scale, std::int32_t* wholes) const {
    store_wholes<kWidth>(raw, scale, wholes);
    if constexpr (kSingle) return {_mm512_maskz_roundscale_ps(0xffff, raw, _MM_FROUND_TO_ZERO)};
    if constexpr (!kSingle) return {_mm512_maskz_roundscale_pd(0xff, raw, _MM_FROUND_TO_ZERO)};
  }
  [[nodiscard]] HOTLOOP_INLINE Mask equals(Vec other) const { return compare<_CMP_EQ_OQ>(other); }
  [[nodiscard]] HOTLOOP_INLINE Mask exceeds(Vec other) const { return compare<_CMP_GT_OQ>(other); }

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
  HOTLOOP_INLINE void subtract_multiple(Vec x, Vec factor) { subtract_product(x, factor); }

  HOTLOOP_INLINE Vec operator+(Vec y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Vec operator-(Vec y) const { return {raw - y.raw}; }
  HOTLOOP_INLINE Vec operator*(Vec y) const { return {raw * y.raw}; }
  HOTLOOP_INLINE Vec operator/(Vec y) const { return {raw / y.raw}; }

 private:
  static constexpr int kHalf = kWidth / 2;
  static constexpr bool kSingle = sizeof(T) == 4;

  HOTLOOP_INLINE static Vec from_words(__m512 bits) {
    return {reinterpret_cast<decltype(raw)>(bits)};
  }
  [[nodiscard]] HOTLOOP_INLINE __m512 to_words() const { return reinterpret_cast<__m512>(raw); }
  HOTLOOP_INLINE static auto mask(Range lanes) {
    return static_cast<typename Register<T>::Mask>((~0U << lanes.begin) & ~(~0U << lanes.end));
  }

  template <int Predicate>
  [[nodiscard]] HOTLOOP_INLINE Mask compare(Vec other) const {
    if constexpr (kSingle) return {_mm512_cmp_ps_mask(raw, other.raw, Predicate)};
    if constexpr (!kSingle) return {_mm512_cmp_pd_mask(raw, other.raw, Predicate)};
  }

  // Lane i is lane `from[i]` of x followed by y.
  HOTLOOP_INLINE static Vec shuffle(Vec x, Vec y, __m512i from) {
    if constexpr (kSingle) return {_mm512_permutex2var_ps(x.raw, from, y.raw)};
    if constexpr (!kSingle) return {_mm512_permutex2var_pd(x.raw, from, y.raw)};
  }
  template <class Source>
  HOTLOOP_INLINE static Vec shuffle(Vec x, Vec y, const Source& f) {
    if constexpr (kSingle) {
      return shuffle(x, y,
                     _mm512_set_epi32(f(15), f(14), f(13), f(12), f(11), f(10), f(9), f(8), f(7),
                                      f(6), f(5), f(4), f(3), f(2), f(1), f(0)));
    } else {
      return shuffle(x, y, _mm512_set_epi64(f(7), f(6), f(5), f(4), f(3), f(2), f(1), f(0)));
    }
  }

  // With fixed shuffles, which are ready sooner than those by a table: pivots wait for this.
  template <class Combine>
  [[nodiscard]] HOTLOOP_INLINE Vec reduce(const Combine& combine) const {
    Vec x = combine(*this,
                    from_words(_mm512_maskz_shuffle_f32x4(0xffff, to_words(), to_words(), 0x4e)));
    x = combine(x,
                from_words(_mm512_maskz_shuffle_f32x4(0xffff, x.to_words(), x.to_words(), 0xb1)));
    x = combine(x, from_words(_mm512_shuffle_ps(x.to_words(), x.to_words(), 0x4e)));
    if constexpr (kSingle) x = combine(x, {_mm512_shuffle_ps(x.raw, x.raw, 0xb1)});
    return x;
  }

  HOTLOOP_INLINE static void transpose_within_halves(Vec (&v)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; c += kPiece) transpose_within_quarters(v + c);
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      if ((c & kPiece) != 0) continue;
      const Vec x = v[c];
      const Vec y = v[c + kPiece];
      v[c] = shuffle(x, y, [](int i) HOTLOOP_INLINE_LAMBDA {
        return (i & kPiece) != 0 ? kWidth + i - kPiece : i;
      });
      v[c + kPiece] = shuffle(x, y, [](int i) HOTLOOP_INLINE_LAMBDA {
        return (i & kPiece) != 0 ? kWidth + i : i + kPiece;
      });
    }
  }

  HOTLOOP_INLINE static void transpose_within_quarters(Vec* v) {
    if constexpr (kSingle) {
      const __m512 low01 = _mm512_shuffle_ps(v[0].raw, v[1].raw, 0x44);
      const __m512 high01 = _mm512_shuffle_ps(v[0].raw, v[1].raw, 0xee);
      const __m512 low23 = _mm512_shuffle_ps(v[2].raw, v[3].raw, 0x44);
      const __m512 high23 = _mm512_shuffle_ps(v[2].raw, v[3].raw, 0xee);
      v[0].raw = _mm512_shuffle_ps(low01, low23, 0x88);
      v[1].raw = _mm512_shuffle_ps(low01, low23, 0xdd);
      v[2].raw = _mm512_shuffle_ps(high01, high23, 0x88);
      v[3].raw = _mm512_shuffle_ps(high01, high23, 0xdd);
    } else {
      const Vec low = from_words(_mm512_shuffle_ps(v[0].to_words(), v[1].to_words(), 0x44));
      v[1] = from_words(_mm512_shuffle_ps(v[0].to_words(), v[1].to_words(), 0xee));
      v[0] = low;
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
