// As many matrices as a vector has lanes, which are factored together with one in each lane.
#pragma once

#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

inline constexpr Index kMostLaneOrder = 32;
inline constexpr int kPanel = 4;
// A tile has so many rows of a panel. Its sums fill half of the registers.
inline constexpr int kPanelRows = max(kTileColumns / 2, 1);

// A row of the copy that tiles work on. Its odd length keeps a column from sharing cache sets.
template <class T>
using LaneRow = Vec<T>[kMostLaneOrder + 1];

template <class T>
inline constexpr unsigned kAllLanes = (1U << Vec<T>::kWidth) - 1;

template <class T>
struct Group {
  T* data;
  Index n;
  Index ld;
  Index stride;
  std::int32_t* pivots;  // n for each lane
  LaneRow<T>* copy;      // n of them
};

// Prefetches a later group a little at a time. The processor would see only short, mixed streams.
template <class T>
class Lookahead {
 public:
  HOTLOOP_INLINE Lookahead(const Group<T>& group, Index groups_ahead)
      : next_(reinterpret_cast<std::uintptr_t>(group.data) +
              groups_ahead * group.stride * sizeof(Vec<T>)) {}

  // So many entries of each matrix, or one of `Shares` equal shares of them.
  template <int Entries, int Shares = 1>
  HOTLOOP_INLINE void fetch() {
    constexpr Index kStep = Entries * kBytes<Vec<T>> / Shares;
    HOTLOOP_UNROLL
    for (Index byte = 0; byte < kStep; byte += kCacheLine) {
      __builtin_prefetch(reinterpret_cast<const void*>(next_ + byte));  // NOLINT(*-int-to-ptr)
    }
    next_ += kStep;
  }

  HOTLOOP_INLINE void skip(Index entries) { next_ += entries * sizeof(Vec<T>); }

 private:
  std::uintptr_t next_;  // may pass the end of the batch
};

// Returns a bit for each lane whose pivots and their reciprocals were normal numbers. Unless all
// were, it leaves the matrices as they are.
template <class T>
using GroupKernel = unsigned (*)(const Group<T>&);

template <class T>
HOTLOOP_INLINE unsigned are_normal(Vec<T> magnitude, Vec<T> reciprocal) {
  const auto least = Vec<T>::broadcast(kSmallestNormal<T>);
  return magnitude.exceeds(least).bits() & reciprocal.exceeds(least).bits();
}

enum class Way { in, out };

// Between `Count` neighbouring entries of each matrix, and the vectors `step` apart from `lanes`
// on.
template <Way W, int Count, class T>
HOTLOOP_INLINE void move_fixed(T* entries, Index stride, Vec<T>* lanes, Index step) {
  constexpr int kNow = Count >= Vec<T>::kPiece ? Vec<T>::kPiece : Count >= 2 ? 2 : 1;
  Vec<T> piece[Vec<T>::kPiece];
  if constexpr (W == Way::in) {
    Vec<T>::template load_pieces<kNow>(
        [&](int lane) HOTLOOP_INLINE_LAMBDA { return entries + lane * stride; }, piece);
  }
  HOTLOOP_UNROLL
  for (int c = 0; c < kNow; ++c) {
    if constexpr (W == Way::in) lanes[c * step] = piece[c];
    if constexpr (W == Way::out) piece[c] = lanes[c * step];
  }
  if constexpr (W == Way::out) Vec<T>::template store_pieces<kNow>(entries, stride, piece);
  if constexpr (Count > kNow) {
    move_fixed<W, Count - kNow>(entries + kNow, stride, lanes + kNow * step, step);
  }
}

// The same for any count, of which the last piece may overlap the one before. It calls
// `with_each_piece()` on the way.
template <Way W, class T, class Meanwhile>
HOTLOOP_INLINE void move(Index count, T* entries, Index stride, Vec<T>* lanes, Index step,
                         const Meanwhile& with_each_piece) {
  constexpr int kPiece = Vec<T>::kPiece;
  if (count < kPiece) {
    HOTLOOP_NO_UNROLL
    for (Index i = 0; i < count; ++i) move_fixed<W, 1>(entries + i, stride, lanes + i * step, step);
    return;
  }
  HOTLOOP_NO_UNROLL
  for (Index i = 0; i < count; i += kPiece) {
    with_each_piece();
    const Index first = min(i, count - kPiece);
    move_fixed<W, kPiece>(entries + first, stride, lanes + first * step, step);
  }
}

// Some entries of a copy, in registers.
template <class T, int Rows, int Columns>
struct LaneTile {
  HOTLOOP_INLINE LaneTile(const LaneRow<T>* rows, Index column) {
    HOTLOOP_UNROLL
    for (int i = 0; i < Rows * Columns; ++i)
      x[i / Columns][i % Columns] = rows[i / Columns][column + i % Columns];
  }

  // x(r, c) -= the sum over k < depth of left[r][k] right(k, c).
  template <class Right>
  HOTLOOP_INLINE void subtract_products(const LaneRow<T>* left, Index depth, const Right& right) {
    HOTLOOP_NO_UNROLL
    for (Index k = 0; k < depth; ++k) {
      HOTLOOP_UNROLL
      for (int c = 0; c < Columns; ++c) {
        HOTLOOP_UNROLL
        for (int r = 0; r < Rows; ++r) x[r][c].subtract_product(left[r][k], right(k, c));
      }
    }
  }

  HOTLOOP_INLINE void store(LaneRow<T>* rows, Index column) const {
    HOTLOOP_UNROLL
    for (int i = 0; i < Rows * Columns; ++i)
      rows[i / Columns][column + i % Columns] = x[i / Columns][i % Columns];
  }

  Vec<T> x[Rows][Columns];
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
