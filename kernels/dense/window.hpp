// Windows move tiles between registers and the caller's matrix, and touch nothing outside the rows
// that they are given. An algorithm that is a template over its window serves A and A^T alike.
#pragma once

#include "dense/tile.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
inline constexpr Range kAllLanes{0, kWidth<T>};

template <class T>
HOTLOOP_INLINE bool holds_vector(Range rows, Index row, Index vectors = 1) {
  return rows.begin <= row && row + vectors * kWidth<T> <= rows.end;
}

// The lanes of the vector at `row` that lie within `rows`.
template <class T>
HOTLOOP_INLINE Range lanes_within(Range rows, Index row) {
  return {max(rows.begin - row, 0), min(rows.end - row, kWidth<T>)};
}

// Entry (i, j) is data[i + j * ld].
template <class T>
struct Window {
  T* data;
  Index ld;

  [[nodiscard]] HOTLOOP_INLINE T* at(Index i, Index j) const { return data + i + j * ld; }
  // These entries as they lie in memory.
  [[nodiscard]] HOTLOOP_INLINE Matrix<T> stored(Range i, Range j) const {
    return {at(i.begin, j.begin), i.size(), j.size(), ld};
  }

  // Each of these asks for the far end of a sliver, whose near end its neighbour has fetched.
  HOTLOOP_INLINE void prefetch(Index i, Index j) const {
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) __builtin_prefetch(at(i + kWidth<T> - 1, j + c));
  }

  // Lanes outside `rows`, and columns from `cols` on, load as zero.
  HOTLOOP_INLINE void load(Index i, Index j, Range rows, TileRow<T>& out,
                           Index cols = kTileColumns) const {
    if (holds_vector<T>(rows, i) && cols == kTileColumns) {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) out[c] = Vec<T>::load(at(i, j + c));
    } else {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) {
        out[c] =
            c < cols ? Vec<T>::load(at(i, j + c), lanes_within<T>(rows, i)) : Vec<T>::broadcast(0);
      }
    }
  }

  HOTLOOP_INLINE void store(Index i, Index j, Range rows, const TileRow<T>& in,
                            Index cols = kTileColumns) const {
    if (holds_vector<T>(rows, i) && cols == kTileColumns) {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) in[c].store(at(i, j + c));
    } else {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns; ++c) {
        if (c < cols) in[c].store(at(i, j + c), lanes_within<T>(rows, i));
      }
    }
  }
};

// Entry (i, j) is data[j + i * ld].
template <class T>
struct TransposedWindow {
  T* data;
  Index ld;

  [[nodiscard]] HOTLOOP_INLINE T* at(Index i, Index j) const { return data + j + i * ld; }
  [[nodiscard]] HOTLOOP_INLINE Matrix<T> stored(Range i, Range j) const {
    return {at(i.begin, j.begin), j.size(), i.size(), ld};
  }

  HOTLOOP_INLINE void prefetch(Index i, Index j) const {
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kWidth<T>; ++lane)
      __builtin_prefetch(at(i + lane, j + kTileColumns - 1));
  }

  HOTLOOP_INLINE void load(Index i, Index j, Range rows, TileRow<T>& out) const {
    if (holds_vector<T>(rows, i)) {
      Vec<T>::load_transposed(at(i, j), ld, kAllLanes<T>, out);
    } else {
      Vec<T>::load_transposed(at(i, j), ld, lanes_within<T>(rows, i), out);
    }
  }

  HOTLOOP_INLINE void store(Index i, Index j, Range rows, const TileRow<T>& in) const {
    if (holds_vector<T>(rows, i)) {
      Vec<T>::store_transposed(at(i, j), ld, kAllLanes<T>, in);
    } else {
      Vec<T>::store_transposed(at(i, j), ld, lanes_within<T>(rows, i), in);
    }
  }
};

// The part of a window from (i, j) on.
template <class AnyWindow>
HOTLOOP_INLINE AnyWindow shifted(AnyWindow window, Index i, Index j) {
  return {window.at(i, j), window.ld};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
