// The `avx2` variant: 256-bit vectors with FMA. isa/scalar/isa.hpp documents the operations.
#pragma once

#include <immintrin.h>

#include "core/basics.hpp"
#include "isa/avx2/variant.hpp"
#include "isa/x86_common.hpp"
#include "tuning.hpp"

namespace hotloop::kernels::avx2 {

using ThisVariant = Avx2;

// Both precisions move through memory as eight 32-bit words, so that edges are written once.
namespace words {

HOTLOOP_INLINE __m256i mask(Index begin, Index end) {
  static constexpr std::int32_t kStep[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
  const auto before = [](Index count) HOTLOOP_INLINE_LAMBDA {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(kStep + 8 - count));
  };
  return _mm256_andnot_si256(before(begin), before(end));
}

// In pieces, because a masked store is microcoded on AMD: 12 cycles on Zen 3. `begin` is 0 or 4.
HOTLOOP_INLINE void store(float* p, __m256 value, Index begin, Index end) {
  __m128 rest = _mm256_castps256_ps128(value);
  if (end >= 4) {
    if (begin == 0) _mm_storeu_ps(p, rest);
    rest = _mm256_extractf128_ps(value, 1);
    p += 4;
    end -= 4;
  }
  if (end == 4) return _mm_storeu_ps(p, rest);
  if (end >= 2) {
    _mm_storeu_si64(p, _mm_castps_si128(rest));
    rest = _mm_movehl_ps(rest, rest);
    p += 2;
  }
  if (end % 2 != 0) _mm_store_ss(p, rest);
}

}  // namespace words

template <class T>
struct Register;
template <>
struct Register<float> {
  using Type = __m256;
};
template <>
struct Register<double> {
  using Type = __m256d;
};

template <class T>
struct Vec {
  static constexpr int kWidth = 32 / sizeof(T);
  static constexpr int kPiece = kWidth / 2;
  typename Register<T>::Type raw;

  struct Mask {
    typename Register<T>::Type raw;
    [[nodiscard]] HOTLOOP_INLINE unsigned bits() const {
      if constexpr (kSingle) return _mm256_movemask_ps(raw);
      if constexpr (!kSingle) return _mm256_movemask_pd(raw);
    }
  };

  HOTLOOP_INLINE static Vec broadcast(T x) {
    if constexpr (kSingle) return {_mm256_set1_ps(x)};
    if constexpr (!kSingle) return {_mm256_set1_pd(x)};
  }
  template <class Value>
  HOTLOOP_INLINE static Vec generate(const Value& f) {
    if constexpr (kSingle) return {_mm256_setr_ps(f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7))};
    if constexpr (!kSingle) return {_mm256_setr_pd(f(0), f(1), f(2), f(3))};
  }

  template <class Points>
  HOTLOOP_INLINE static Vec squared_lengths(const Points& point) {
    return {squared_lengths_from<T>(point, 0)};
  }

  template <int Vectors>
  HOTLOOP_INLINE static Vec gather(const T* p, const std::uint8_t (&places)[kWidth]) {
    return generate([&](int lane) HOTLOOP_INLINE_LAMBDA { return p[places[lane]]; });
  }

  HOTLOOP_INLINE static Vec load(const T* p) {
    if constexpr (kSingle) return {_mm256_loadu_ps(p)};
    if constexpr (!kSingle) return {_mm256_loadu_pd(p)};
  }
  HOTLOOP_INLINE void store(T* p) const {
    if constexpr (kSingle) _mm256_storeu_ps(p, raw);
    if constexpr (!kSingle) _mm256_storeu_pd(p, raw);
  }

  HOTLOOP_INLINE static Vec load(const T* p, Range lanes) {
    return from_words(_mm256_maskload_ps(reinterpret_cast<const float*>(p), mask(lanes)));
  }
  HOTLOOP_INLINE void store(T* p, Range lanes) const {
    words::store(reinterpret_cast<float*>(p), to_words(), lanes.begin * kWords, lanes.end * kWords);
  }

  // The loads move the 128-bit halves into place, which leaves only cheap shuffles.
  HOTLOOP_INLINE static void load_transposed(const T* p, Index ld, Range lanes,
                                             Vec (&columns)[kTileColumns]) {
    const auto half = [&](int lane, int column) HOTLOOP_INLINE_LAMBDA {
      return lanes.contains(lane)
                 ? _mm_loadu_ps(reinterpret_cast<const float*>(p + lane * ld + column))
                 : _mm_setzero_ps();
    };
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      const int lane = c % kPiece;
      columns[c] = from_words(_mm256_set_m128(half(lane + kPiece, c - lane), half(lane, c - lane)));
    }
    transpose_within_halves(columns);
  }
  HOTLOOP_INLINE static void store_transposed(T* p, Index ld, Range lanes,
                                              const Vec (&columns)[kTileColumns]) {
    Vec rows[] = {columns[0], columns[1], columns[2], columns[3]};
    transpose_within_halves(rows);
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kWidth; ++lane) {
      if (!lanes.contains(lane)) continue;
      if constexpr (kSingle) {
        const __m256 pair = rows[lane % kPiece].raw;
        _mm_storeu_ps(p + lane * ld, lane < kPiece ? _mm256_castps256_ps128(pair)
                                                   : _mm256_extractf128_ps(pair, 1));
      } else {
        const __m256d left = rows[lane % kPiece].raw;
        const __m256d right = rows[kPiece + lane % kPiece].raw;
        _mm256_storeu_pd(p + lane * ld, lane < kPiece ? _mm256_insertf128_pd(
                                                            left, _mm256_castpd256_pd128(right), 1)
                                                      : _mm256_permute2f128_pd(left, right, 0x31));
      }
    }
  }

  template <int Count, class Place>
  HOTLOOP_INLINE static void load_pieces(const Place& place, Vec (&piece)[kPiece]) {
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kPiece; ++lane) {
      piece[lane] = from_words(_mm256_set_m128(load_piece<Count * sizeof(T)>(place(lane + kPiece)),
                                               load_piece<Count * sizeof(T)>(place(lane))));
    }
    transpose_within_halves(piece);
  }
  template <int Count>
  HOTLOOP_INLINE static void store_pieces(T* p, Index stride, const Vec (&piece)[kPiece]) {
    Vec rows[kPiece];
    HOTLOOP_UNROLL
    for (int c = 0; c < kPiece; ++c) rows[c] = piece[c % Count];
    transpose_within_halves(rows);
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kPiece; ++lane) {
      const __m256 pair = rows[lane].to_words();
      store_piece<Count * sizeof(T)>(p + lane * stride, _mm256_castps256_ps128(pair));
      store_piece<Count * sizeof(T)>(p + (lane + kPiece) * stride, _mm256_extractf128_ps(pair, 1));
    }
  }

  [[nodiscard]] HOTLOOP_INLINE Vec with_mask(Mask lanes, Vec other) const {
    if constexpr (kSingle) return {_mm256_blendv_ps(raw, other.raw, lanes.raw)};
    if constexpr (!kSingle) return {_mm256_blendv_pd(raw, other.raw, lanes.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec without(Mask lanes) const {
    return from_words(_mm256_andnot_ps(Vec{lanes.raw}.to_words(), to_words()));
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with(Range lanes, Vec other) const {
    return from_words(
        _mm256_blendv_ps(to_words(), other.to_words(), _mm256_castsi256_ps(mask(lanes))));
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with_bits(std::uint32_t bits, int first, Vec other) const {
    const auto f = [&](int word) HOTLOOP_INLINE_LAMBDA { return 31 - first - word / kWords; };
    const __m256i signs =
        _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(bits)),
                          _mm256_setr_epi32(f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)));
    return from_words(_mm256_blendv_ps(to_words(), other.to_words(), _mm256_castsi256_ps(signs)));
  }
  [[nodiscard]] HOTLOOP_INLINE Vec tripled(int part) const {
    return shuffled([&](int i) HOTLOOP_INLINE_LAMBDA { return (part * kWidth + i) / 3; });
  }
  [[nodiscard]] HOTLOOP_INLINE Vec lookup(const std::int32_t* lanes, std::uint32_t last) const {
    __m256i from =
        kSingle ? _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lanes))
                : _mm256_cvtepu32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(lanes)));
    from = _mm256_min_epu32(from, _mm256_set1_epi32(static_cast<int>(last)));
    if constexpr (!kSingle) {
      // Lane l is words 2 l and 2 l + 1.
      from = _mm256_shuffle_epi32(_mm256_slli_epi32(from, 1), 0xa0) | _mm256_set1_epi64x(1LL << 32);
    }
    return from_words(_mm256_permutevar8x32_ps(to_words(), from));
  }

  [[nodiscard]] HOTLOOP_INLINE Vec abs() const {
    return from_words(_mm256_andnot_ps(broadcast(-T{0}).to_words(), to_words()));
  }
  [[nodiscard]] HOTLOOP_INLINE Vec max(Vec other) const {
    if constexpr (kSingle) return {_mm256_max_ps(other.raw, raw)};
    if constexpr (!kSingle) return {_mm256_max_pd(other.raw, raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec sqrt() const {
    if constexpr (kSingle) return {_mm256_sqrt_ps(raw)};
    if constexpr (!kSingle) return {_mm256_sqrt_pd(raw)};
  }
  HOTLOOP_INLINE Vec truncate(std::int32_t scale, std::int32_t* wholes) const {
    store_wholes<kWidth>(raw, scale, wholes);
    if constexpr (kSingle) return {_mm256_round_ps(raw, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)};
    if constexpr (!kSingle) return {_mm256_round_pd(raw, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)};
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

  // Given the intrinsic and no spare register, GCC reloads x for each use or spills the sums.
  HOTLOOP_INLINE void subtract_product(Vec x, Vec y) {
    if constexpr (kSingle) asm("vfnmadd231ps %2, %1, %0" : "+x"(raw) : "x"(x.raw), "x"(y.raw));
    if constexpr (!kSingle) asm("vfnmadd231pd %2, %1, %0" : "+x"(raw) : "x"(x.raw), "x"(y.raw));
  }
  HOTLOOP_INLINE void subtract_multiple(Vec x, Vec factor) { subtract_product(x, factor); }

  HOTLOOP_INLINE Vec operator+(Vec y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Vec operator-(Vec y) const { return {raw - y.raw}; }
  HOTLOOP_INLINE Vec operator*(Vec y) const { return {raw * y.raw}; }
  HOTLOOP_INLINE Vec operator/(Vec y) const { return {raw / y.raw}; }

 private:
  static constexpr int kWords = sizeof(T) / 4;
  static constexpr bool kSingle = kWords == 1;

  HOTLOOP_INLINE static Vec from_words(__m256 bits) {
    return {reinterpret_cast<decltype(raw)>(bits)};
  }
  [[nodiscard]] HOTLOOP_INLINE __m256 to_words() const { return reinterpret_cast<__m256>(raw); }
  HOTLOOP_INLINE static __m256i mask(Range lanes) {
    return words::mask(lanes.begin * kWords, lanes.end * kWords);
  }

  template <int Predicate>
  [[nodiscard]] HOTLOOP_INLINE Mask compare(Vec other) const {
    if constexpr (kSingle) return {_mm256_cmp_ps(raw, other.raw, Predicate)};
    if constexpr (!kSingle) return {_mm256_cmp_pd(raw, other.raw, Predicate)};
  }

  // Lane i is lane `source(i)`.
  template <class Source>
  [[nodiscard]] HOTLOOP_INLINE Vec shuffled(const Source& source) const {
    const auto f = [&](int word) HOTLOOP_INLINE_LAMBDA {
      return source(word / kWords) * kWords + word % kWords;
    };
    return from_words(_mm256_permutevar8x32_ps(
        to_words(), _mm256_setr_epi32(f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7))));
  }

  template <class Combine>
  [[nodiscard]] HOTLOOP_INLINE Vec reduce(const Combine& combine) const {
    Vec x = combine(*this, from_words(_mm256_permute2f128_ps(to_words(), to_words(), 1)));
    x = combine(x, from_words(_mm256_shuffle_ps(x.to_words(), x.to_words(), 0x4e)));
    if constexpr (kSingle) x = combine(x, {_mm256_shuffle_ps(x.raw, x.raw, 0xb1)});
    return x;
  }

  template <int Count>
  HOTLOOP_INLINE static void transpose_within_halves(Vec (&v)[Count]) {
    if constexpr (kSingle) {
      const __m256 low01 = _mm256_unpacklo_ps(v[0].raw, v[1].raw);
      const __m256 high01 = _mm256_unpackhi_ps(v[0].raw, v[1].raw);
      const __m256 low23 = _mm256_unpacklo_ps(v[2].raw, v[3].raw);
      const __m256 high23 = _mm256_unpackhi_ps(v[2].raw, v[3].raw);
      v[0].raw = _mm256_shuffle_ps(low01, low23, 0x44);
      v[1].raw = _mm256_shuffle_ps(low01, low23, 0xee);
      v[2].raw = _mm256_shuffle_ps(high01, high23, 0x44);
      v[3].raw = _mm256_shuffle_ps(high01, high23, 0xee);
    } else {
      HOTLOOP_UNROLL
      for (int c = 0; c < Count; c += 2) {
        const __m256d low = _mm256_unpacklo_pd(v[c].raw, v[c + 1].raw);
        v[c + 1].raw = _mm256_unpackhi_pd(v[c].raw, v[c + 1].raw);
        v[c].raw = low;
      }
    }
  }
};

HOTLOOP_INLINE Vec<float> multiply_add(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {_mm256_fmadd_ps(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_add(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {_mm256_fmadd_pd(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<float> multiply_subtract(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {_mm256_fnmadd_ps(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_subtract(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {_mm256_fnmadd_pd(x.raw, y.raw, z.raw)};
}
HOTLOOP_INLINE float multiply_subtract(float x, float y, float z) {
  return __builtin_fmaf(-x, y, z);
}
HOTLOOP_INLINE double multiply_subtract(double x, double y, double z) {
  return __builtin_fma(-x, y, z);
}

}  // namespace hotloop::kernels::avx2
