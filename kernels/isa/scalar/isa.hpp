// The `scalar` variant: a vector of one lane. This file also documents the operations that every
// instruction set provides.
#pragma once

#include "core/basics.hpp"
#include "isa/scalar/variant.hpp"
#include "tuning.hpp"

namespace hotloop::kernels::scalar {

using ThisVariant = Scalar;

// x * y + z and z - x * y. Baseline x86-64 cannot fuse them.
template <class T>
HOTLOOP_INLINE T multiply_add(T x, T y, T z) {
  return x * y + z;
}
template <class T>
HOTLOOP_INLINE T multiply_subtract(T x, T y, T z) {
  return z - x * y;
}

template <class T>
struct Vec {
  static constexpr int kWidth = 1;
  static constexpr int kPiece = 1;  // entries in 16 bytes, if a vector has that many
  T raw;

  // The lanes in which a comparison holds.
  struct Mask {
    bool raw;
    [[nodiscard]] HOTLOOP_INLINE unsigned bits() const { return raw ? 1 : 0; }
  };

  HOTLOOP_INLINE static Vec broadcast(T x) { return {x}; }
  // Lane i is `value(i)`.
  template <class Value>
  HOTLOOP_INLINE static Vec generate(const Value& value) {
    return {value(0)};
  }

  // Lane i is the squared length of the Point `point(i)`, whose fourth coordinate must be 0.
  template <class Points>
  HOTLOOP_INLINE static Vec squared_lengths(const Points& point) {
    const auto [d] = point(0);
    return {d[0] * d[0] + d[1] * d[1] + d[2] * d[2]};
  }

  // Lane i is p[places[i]], which lies in the first `Vectors` vectors at p.
  template <int Vectors>
  HOTLOOP_INLINE static Vec gather(const T* p, const std::uint8_t (&places)[kWidth]) {
    return {p[places[0]]};
  }

  HOTLOOP_INLINE static Vec load(const T* p) { return {*p}; }
  HOTLOOP_INLINE void store(T* p) const { *p = raw; }

  // Memory outside `lanes` is not accessed, and loads as zero. The range lies within the vector,
  // and for a store it begins at a multiple of kTileColumns.
  HOTLOOP_INLINE static Vec load(const T* p, Range lanes) { return {lanes.contains(0) ? *p : 0}; }
  HOTLOOP_INLINE void store(T* p, Range lanes) const {
    if (lanes.contains(0)) *p = raw;
  }

  // Lane i of columns[c] is p[i * ld + c].
  HOTLOOP_INLINE static void load_transposed(const T* p, Index /*ld*/, Range lanes,
                                             Vec (&columns)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) columns[c] = load(p + c, lanes);
  }
  HOTLOOP_INLINE static void store_transposed(T* p, Index /*ld*/, Range lanes,
                                              const Vec (&columns)[kTileColumns]) {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) columns[c].store(p + c, lanes);
  }

  // Lane i of piece[c] is place(i)[c]. `Count` is a power of two, and at most kPiece.
  template <int Count, class Place>
  HOTLOOP_INLINE static void load_pieces(const Place& place, Vec (&piece)[kPiece]) {
    piece[0] = load(place(0));
  }
  // With p + i * stride as place(i).
  template <int Count>
  HOTLOOP_INLINE static void store_pieces(T* p, Index /*stride*/, const Vec (&piece)[kPiece]) {
    piece[0].store(p);
  }

  // This vector, with `lanes` taken from another.
  [[nodiscard]] HOTLOOP_INLINE Vec with(Range lanes, Vec other) const {
    return lanes.contains(0) ? other : *this;
  }
  [[nodiscard]] HOTLOOP_INLINE Vec with_mask(Mask lanes, Vec other) const {
    return lanes.raw ? other : *this;
  }
  // With zero as the other, which is quicker.
  [[nodiscard]] HOTLOOP_INLINE Vec without(Mask lanes) const { return {lanes.raw ? 0 : raw}; }
  // As with_mask, for each lane i for which bit `first` + i is set.
  [[nodiscard]] HOTLOOP_INLINE Vec with_bits(std::uint32_t bits, int first, Vec other) const {
    return (bits >> first & 1) != 0 ? other : *this;
  }
  // Vector `part` (0, 1 or 2) of the sequence that has each lane three times in a row.
  [[nodiscard]] HOTLOOP_INLINE Vec tripled(int /*part*/) const { return *this; }
  // Lane i is lane `lanes[i]`, or lane `last` if that is negative or larger.
  [[nodiscard]] HOTLOOP_INLINE Vec lookup(const std::int32_t* /*lanes*/,
                                          std::uint32_t /*last*/) const {
    return *this;
  }

  [[nodiscard]] HOTLOOP_INLINE Vec abs() const { return {magnitude(raw)}; }
  // Lane by lane; a NaN in `other` is ignored.
  [[nodiscard]] HOTLOOP_INLINE Vec max(Vec other) const { return other.raw > raw ? other : *this; }
  [[nodiscard]] HOTLOOP_INLINE Vec sqrt() const { return {square_root(raw)}; }
  // The whole part. It is stored too, times `scale`, which must leave it below 2^31.
  HOTLOOP_INLINE Vec truncate(std::int32_t scale, std::int32_t* wholes) const {
    const auto whole = static_cast<std::int32_t>(raw);
    *wholes = scale * whole;
    return {static_cast<T>(whole)};
  }
  // Neither holds of a NaN.
  [[nodiscard]] HOTLOOP_INLINE Mask equals(Vec other) const { return {raw == other.raw}; }
  [[nodiscard]] HOTLOOP_INLINE Mask exceeds(Vec other) const { return {raw > other.raw}; }

  // The largest lane, in every lane.
  [[nodiscard]] HOTLOOP_INLINE Vec largest() const { return *this; }
  [[nodiscard]] HOTLOOP_INLINE T sum() const { return raw; }
  [[nodiscard]] HOTLOOP_INLINE T first() const { return raw; }

  // Subtracts x * y, in place and from registers.
  HOTLOOP_INLINE void subtract_product(Vec x, Vec y) { raw -= x.raw * y.raw; }
  // The same, for a factor that was broadcast: the tile's inner step.
  HOTLOOP_INLINE void subtract_multiple(Vec x, Vec factor) { subtract_product(x, factor); }

  HOTLOOP_INLINE Vec operator+(Vec y) const { return {raw + y.raw}; }
  HOTLOOP_INLINE Vec operator-(Vec y) const { return {raw - y.raw}; }
  HOTLOOP_INLINE Vec operator*(Vec y) const { return {raw * y.raw}; }
  HOTLOOP_INLINE Vec operator/(Vec y) const { return {raw / y.raw}; }
};

// x, y and z, in memory for four. The fourth takes part in the arithmetic only if that is free.
template <class T>
struct Point {
  T raw[3];

  HOTLOOP_INLINE static Point load(const T* p) { return {{p[0], p[1], p[2]}}; }
  HOTLOOP_INLINE void store(T* p) const { p[0] = raw[0], p[1] = raw[1], p[2] = raw[2]; }

  // This plus, or minus, `factor` times another.
  [[nodiscard]] HOTLOOP_INLINE Point plus(T factor, Point y) const {
    return {{raw[0] + factor * y.raw[0], raw[1] + factor * y.raw[1], raw[2] + factor * y.raw[2]}};
  }
  [[nodiscard]] HOTLOOP_INLINE Point minus(T factor, Point y) const {
    return {{raw[0] - factor * y.raw[0], raw[1] - factor * y.raw[1], raw[2] - factor * y.raw[2]}};
  }
  HOTLOOP_INLINE Point operator+(Point y) const { return plus(1, y); }
  HOTLOOP_INLINE Point operator-(Point y) const { return minus(1, y); }
};

}  // namespace hotloop::kernels::scalar
