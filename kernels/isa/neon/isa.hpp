// The `neon` variant: AArch64's 128-bit vectors. isa/scalar/isa.hpp documents the operations.
#pragma once

#include <arm_neon.h>

#include "core/basics.hpp"
#include "isa/neon/variant.hpp"
#include "tuning.hpp"

namespace hotloop::kernels::neon {

using ThisVariant = Neon;

template <class T>
struct Register;
template <>
struct Register<float> {
  using Type = float32x4_t;
  using Bits = uint32x4_t;
  static constexpr Bits kLaneBits{1, 2, 4, 8};
};
template <>
struct Register<double> {
  using Type = float64x2_t;
  using Bits = uint64x2_t;
  static constexpr Bits kLaneBits{1, 2};
};

template <class T>
struct Vec {
  static constexpr int kWidth = 16 / sizeof(T);
  static constexpr int kPiece = kWidth;
  using Bits = typename Register<T>::Bits;
  typename Register<T>::Type raw;

  struct Mask {
    Bits raw;
    [[nodiscard]] HOTLOOP_INLINE unsigned bits() const {
      if constexpr (kSingle) return vaddvq_u32(raw & Register<T>::kLaneBits);
      if constexpr (!kSingle) return vaddvq_u64(raw & Register<T>::kLaneBits);
    }
  };

  HOTLOOP_INLINE static Vec broadcast(T x) {
    if constexpr (kSingle) return {vdupq_n_f32(x)};
    if constexpr (!kSingle) return {vdupq_n_f64(x)};
  }
  template <class Value>
  HOTLOOP_INLINE static Vec generate(const Value& f) {
    if constexpr (kSingle) return {float32x4_t{f(0), f(1), f(2), f(3)}};
    if constexpr (!kSingle) return {float64x2_t{f(0), f(1)}};
  }

  template <class Points>
  HOTLOOP_INLINE static Vec squared_lengths(const Points& point) {
    const auto squares = [&](int i) HOTLOOP_INLINE_LAMBDA {
      const auto [parts] = point(i);
      if constexpr (kSingle) return (parts[0] * parts[0]).raw;
      if constexpr (!kSingle) return multiply_add(parts[0], parts[0], parts[1] * parts[1]).raw;
    };
    if constexpr (kSingle) {
      return {vpaddq_f32(vpaddq_f32(squares(0), squares(1)), vpaddq_f32(squares(2), squares(3)))};
    } else {
      return {vpaddq_f64(squares(0), squares(1))};
    }
  }

  template <int Vectors>
  HOTLOOP_INLINE static Vec gather(const T* p, const std::uint8_t (&places)[kWidth]) {
    return generate([&](int lane) HOTLOOP_INLINE_LAMBDA { return p[places[lane]]; });
  }

  HOTLOOP_INLINE static Vec load(const T* p) {
    if constexpr (kSingle) return {vld1q_f32(p)};
    if constexpr (!kSingle) return {vld1q_f64(p)};
  }
  HOTLOOP_INLINE void store(T* p) const {
    if constexpr (kSingle) vst1q_f32(p, raw);
    if constexpr (!kSingle) vst1q_f64(p, raw);
  }

  // Lane by lane, since no load or store takes a mask.
  HOTLOOP_INLINE static Vec load(const T* p, Range lanes) {
    return generate([&](int i) HOTLOOP_INLINE_LAMBDA { return lanes.contains(i) ? p[i] : 0; });
  }
  HOTLOOP_INLINE void store(T* p, Range lanes) const {
    HOTLOOP_UNROLL
    for (int i = 0; i < kWidth; ++i) {
      if (lanes.contains(i)) p[i] = raw[i];
    }
  }

  HOTLOOP_INLINE static void load_transposed(const T* p, Index ld, Range lanes,
                                             Vec (&columns)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      const int lane = c % kWidth;
      columns[c] = lanes.contains(lane) ? load(p + lane * ld + c - lane) : broadcast(0);
    }
    transpose_squares(columns);
  }
  HOTLOOP_INLINE static void store_transposed(T* p, Index ld, Range lanes,
                                              const Vec (&columns)[kTileColumns]) {
    Vec rows[] = {columns[0], columns[1], columns[2], columns[3]};
    transpose_squares(rows);
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      const int lane = c % kWidth;
      if (lanes.contains(lane)) rows[c].store(p + lane * ld + c - lane);
    }
  }

  template <int Count, class Place>
  HOTLOOP_INLINE static void load_pieces(const Place& place, Vec (&piece)[kPiece]) {
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kWidth; ++lane) {
      piece[lane] = Count == kWidth ? load(place(lane)) : load(place(lane), {0, Count});
    }
    transpose_squares(piece);
  }
  template <int Count>
  HOTLOOP_INLINE static void store_pieces(T* p, Index stride, const Vec (&piece)[kPiece]) {
    Vec rows[kPiece];
    HOTLOOP_UNROLL
    for (int c = 0; c < kPiece; ++c) rows[c] = piece[c % Count];
    transpose_squares(rows);
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kWidth; ++lane) {
      if constexpr (Count == kWidth) rows[lane].store(p + lane * stride);
      if constexpr (Count < kWidth) rows[lane].store(p + lane * stride, {0, Count});
    }
  }

  [[nodiscard]] HOTLOOP_INLINE Vec with_mask(Mask lanes, Vec other) const {
    if constexpr (kSingle) return {vbslq_f32(lanes.raw, other.raw, raw)};
    if constexpr (!kSingle) return {vbslq_f64(lanes.raw, other.raw, raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec without(Mask lanes) const {
    return {reinterpret_cast<decltype(raw)>(reinterpret_cast<Bits>(raw) & ~lanes.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with(Range lanes, Vec other) const {
    return with_bits(~0U << lanes.begin & ~(~0U << lanes.end), 0, other);
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with_bits(std::uint32_t bits, int first, Vec other) const {
    constexpr Bits kLaneBits = Register<T>::kLaneBits;
    if constexpr (kSingle)
      return with_mask({vtstq_u32(vdupq_n_u32(bits), kLaneBits << first)}, other);
    if constexpr (!kSingle)
      return with_mask({vtstq_u64(vdupq_n_u64(bits), kLaneBits << first)}, other);
  }
  [[nodiscard]] HOTLOOP_INLINE Vec tripled(int part) const {
    if constexpr (kSingle) {
      if (part == 0) return {__builtin_shufflevector(raw, raw, 0, 0, 0, 1)};
      if (part == 1) return {__builtin_shufflevector(raw, raw, 1, 1, 2, 2)};
      return {__builtin_shufflevector(raw, raw, 2, 3, 3, 3)};
    } else {
      return part == 1 ? *this : broadcast(raw[part / 2]);
    }
  }
  [[nodiscard]] HOTLOOP_INLINE Vec lookup(const std::int32_t* lanes, std::uint32_t last) const {
    // The table is one of bytes, so each word of `from` becomes the places of its four.
    constexpr std::uint32_t kLow = 0x03020100;
    constexpr std::uint32_t kHigh = kSingle ? kLow : 0x07060504;
    const int32x4_t given = kSingle ? vld1q_s32(lanes) : twice_each(vld1_s32(lanes));
    const uint32x4_t from = vminq_u32(vreinterpretq_u32_s32(given), vdupq_n_u32(last));
    const uint32x4_t bytes =
        vmlaq_n_u32(uint32x4_t{kLow, kHigh, kLow, kHigh}, from, 0x01010101 * sizeof(T));
    return {reinterpret_cast<decltype(raw)>(
        vqtbl1q_u8(reinterpret_cast<uint8x16_t>(raw), vreinterpretq_u8_u32(bytes)))};
  }

  [[nodiscard]] HOTLOOP_INLINE Vec abs() const {
    if constexpr (kSingle) return {vabsq_f32(raw)};
    if constexpr (!kSingle) return {vabsq_f64(raw)};
  }
  // A signalling NaN is not ignored, so a column that has one may get another pivot.
  [[nodiscard]] HOTLOOP_INLINE Vec max(Vec other) const {
    if constexpr (kSingle) return {vmaxnmq_f32(raw, other.raw)};
    if constexpr (!kSingle) return {vmaxnmq_f64(raw, other.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Vec sqrt() const {
    if constexpr (kSingle) return {vsqrtq_f32(raw)};
    if constexpr (!kSingle) return {vsqrtq_f64(raw)};
  }
  HOTLOOP_INLINE Vec truncate(std::int32_t scale, std::int32_t* wholes) const {
    if constexpr (kSingle) {
      vst1q_s32(wholes, vmulq_n_s32(vcvtq_s32_f32(raw), scale));
      return {vrndq_f32(raw)};
    } else {
      vst1_s32(wholes, vmul_n_s32(vmovn_s64(vcvtq_s64_f64(raw)), scale));
      return {vrndq_f64(raw)};
    }
  }
  [[nodiscard]] HOTLOOP_INLINE Mask equals(Vec other) const {
    return {reinterpret_cast<Bits>(raw == other.raw)};
  }
  [[nodiscard]] HOTLOOP_INLINE Mask exceeds(Vec other) const {
    return {reinterpret_cast<Bits>(raw > other.raw)};
  }

  [[nodiscard]] HOTLOOP_INLINE Vec largest() const {
    if constexpr (kSingle) return broadcast(vmaxnmvq_f32(raw));
    if constexpr (!kSingle) return broadcast(vmaxnmvq_f64(raw));
  }
  [[nodiscard]] HOTLOOP_INLINE T sum() const {
    if constexpr (kSingle) return vaddvq_f32(raw);
    if constexpr (!kSingle) return vaddvq_f64(raw);
  }
  [[nodiscard]] HOTLOOP_INLINE T first() const { return raw[0]; }

  HOTLOOP_INLINE void subtract_product(Vec x, Vec y) { *this = multiply_subtract(x, y, *this); }
  // By one lane, which needs no broadcast. Volatile, or GCC mixes the steps and spills the sums.
  HOTLOOP_INLINE void subtract_multiple(Vec x, Vec factor) {
    const T y = factor.first();
    if constexpr (kSingle)
      asm volatile("fmls %0.4s, %1.4s, %2.s[0]" : "+w"(raw) : "w"(x.raw), "w"(y));
    if constexpr (!kSingle)
      asm volatile("fmls %0.2d, %1.2d, %2.d[0]" : "+w"(raw) : "w"(x.raw), "w"(y));
  }

  HOTLOOP_INLINE Vec operator+(Vec y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Vec operator-(Vec y) const { return {raw - y.raw}; }
  HOTLOOP_INLINE Vec operator*(Vec y) const { return {raw * y.raw}; }
  HOTLOOP_INLINE Vec operator/(Vec y) const { return {raw / y.raw}; }

 private:
  static constexpr bool kSingle = kWidth == 4;

  HOTLOOP_INLINE static int32x4_t twice_each(int32x2_t pair) {
    return __builtin_shufflevector(pair, pair, 0, 0, 1, 1);
  }

  // Each kWidth vectors are the rows of a square.
  template <int Count>
  HOTLOOP_INLINE static void transpose_squares(Vec (&v)[Count]) {
    if constexpr (kSingle) {
      const float32x4x2_t even = vzipq_f32(v[0].raw, v[2].raw);
      const float32x4x2_t odd = vzipq_f32(v[1].raw, v[3].raw);
      HOTLOOP_UNROLL
      for (int half = 0; half < 2; ++half) {
        v[2 * half].raw = vzip1q_f32(even.val[half], odd.val[half]);
        v[2 * half + 1].raw = vzip2q_f32(even.val[half], odd.val[half]);
      }
    } else {
      HOTLOOP_UNROLL
      for (int c = 0; c < Count; c += 2) {
        const float64x2_t low = vzip1q_f64(v[c].raw, v[c + 1].raw);
        v[c + 1].raw = vzip2q_f64(v[c].raw, v[c + 1].raw);
        v[c].raw = low;
      }
    }
  }
};

HOTLOOP_INLINE Vec<float> multiply_add(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {vfmaq_f32(z.raw, x.raw, y.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_add(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {vfmaq_f64(z.raw, x.raw, y.raw)};
}
HOTLOOP_INLINE Vec<float> multiply_subtract(Vec<float> x, Vec<float> y, Vec<float> z) {
  return {vfmsq_f32(z.raw, x.raw, y.raw)};
}
HOTLOOP_INLINE Vec<double> multiply_subtract(Vec<double> x, Vec<double> y, Vec<double> z) {
  return {vfmsq_f64(z.raw, x.raw, y.raw)};
}
HOTLOOP_INLINE float multiply_subtract(float x, float y, float z) {
  return __builtin_fmaf(-x, y, z);
}
HOTLOOP_INLINE double multiply_subtract(double x, double y, double z) {
  return __builtin_fma(-x, y, z);
}

// One vector of floats, or two of doubles.
template <class T>
struct Point {
  static constexpr int kParts = 4 / Vec<T>::kWidth;
  Vec<T> parts[kParts];

  HOTLOOP_INLINE static Point load(const T* p) {
    return each([&](int i) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load(p + 2 * i); });
  }
  HOTLOOP_INLINE void store(T* p) const {
    HOTLOOP_UNROLL
    for (int i = 0; i < kParts; ++i) parts[i].store(p + 2 * i);
  }

  [[nodiscard]] HOTLOOP_INLINE Point plus(T factor, Point y) const {
    return each([&](int i) HOTLOOP_INLINE_LAMBDA {
      return multiply_add(y.parts[i], Vec<T>::broadcast(factor), parts[i]);
    });
  }
  [[nodiscard]] HOTLOOP_INLINE Point minus(T factor, Point y) const {
    return each([&](int i) HOTLOOP_INLINE_LAMBDA {
      return multiply_subtract(y.parts[i], Vec<T>::broadcast(factor), parts[i]);
    });
  }
  HOTLOOP_INLINE Point operator+(Point y) const {
    return each([&](int i) HOTLOOP_INLINE_LAMBDA { return parts[i] + y.parts[i]; });
  }
  HOTLOOP_INLINE Point operator-(Point y) const {
    return each([&](int i) HOTLOOP_INLINE_LAMBDA { return parts[i] - y.parts[i]; });
  }

 private:
  template <class Part>
  HOTLOOP_INLINE static Point each(const Part& part) {
    if constexpr (kParts == 1) return {{part(0)}};
    if constexpr (kParts == 2) return {{part(0), part(1)}};
  }
};

}  // namespace hotloop::kernels::neon
