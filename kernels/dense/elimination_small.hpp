// Right-looking LU for matrices of a few vectors' height, where tiles cost more to set up than
// they save. A column fits in registers, and rows are not swapped: a bit mask tells which have not
// yet been pivots, and the rows are put in order once, on the way back to the matrix.
#pragma once

#include "dense/elimination_panel.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// On Zen 3, tiles are ahead from eight vectors on.
inline constexpr int kSmallVectors = 7;
template <class T>
inline constexpr Index kSmallRows = min(32, kSmallVectors* kWidth<T>);

// Where the swaps so far would have put each row.
struct RowOrder {
  std::uint8_t row_at[32];
  std::uint8_t place_of[32];

  HOTLOOP_INLINE RowOrder() {
    for (std::uint8_t i = 0; i < 32; ++i) row_at[i] = place_of[i] = i;
  }

  // Of the rows whose bits are set, the topmost: LAPACK's choice in a tie.
  [[nodiscard]] HOTLOOP_INLINE int topmost(std::uint32_t rows, Index from) const {
    if (rows != 0 && (rows & (rows - 1)) == 0) [[likely]] {
      return __builtin_ctz(rows);
    }
    while (rows != 0 && (rows >> row_at[from] & 1) == 0) ++from;
    return row_at[from];
  }

  // Swaps `row` into place k, and returns the place that it came from.
  HOTLOOP_INLINE int bring(int row, Index k) {
    const std::uint8_t place = place_of[row];
    row_at[place] = row_at[k];
    place_of[row_at[k]] = place;
    row_at[k] = static_cast<std::uint8_t>(row);
    return place;
  }
};

template <Pivoting P, int Vectors, class T>
Index factor_small(const Matrix<T>& a, std::int32_t* pivots) {
  constexpr int kLanes = kWidth<T>;
  const Vec<T> zero = Vec<T>::broadcast(0);
  alignas(kCacheLine) T copy[32][Vectors * kLanes];  // by columns
  const Range last_lanes{0, a.rows - (Vectors - 1) * kLanes};
  Index j = 0;
  do {
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      const T* from = a.at(v * kLanes, j);
      (v + 1 < Vectors ? Vec<T>::load(from) : Vec<T>::load(from, last_lanes))
          .store(copy[j] + v * kLanes);
    }
  } while (++j < a.cols);

  RowOrder order;
  std::uint32_t open = ~std::uint32_t{0} >> (32 - a.rows);  // rows that have not been pivots
  Index first_zero = 0;
  Vec<T> column[Vectors];
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) column[v] = Vec<T>::load(copy[0] + v * kLanes);

  const Index cols = a.cols;
  for (Index k = 0; k < cols; ++k) {
    Index row = k;
    T size = 0;
    if constexpr (P == Pivoting::partial) {
      Vec<T> largest = zero;
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        largest = largest.max(zero.with_bits(open, v * kLanes, column[v].abs()));
      }
      largest = largest.largest();
      std::uint32_t found = 0;
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) found |= column[v].abs().equals(largest) << (v * kLanes);
      row = order.topmost(found & open, k);
      pivots[k] = order.bring(static_cast<int>(row), k) + 1;
      size = largest.first();
    }
    open &= ~(std::uint32_t{1} << row);

    const T pivot = copy[k][row];
    // The division starts from the magnitude, without waiting for the search.
    const T scale = P == Pivoting::partial ? with_sign_of(1 / size, pivot) : 1 / pivot;
    Vec<T> multipliers[Vectors];
    if (magnitude(pivot) >= kSmallestNormal<T>) [[likely]] {
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) multipliers[v] = column[v] * Vec<T>::broadcast(scale);
    } else {
      if (pivot == 0 && first_zero == 0) first_zero = k + 1;
      const Vec<T> divisor = Vec<T>::broadcast(pivot == 0 ? 1 : pivot);
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) multipliers[v] = column[v] / divisor;
    }
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      column[v].with_bits(open, v * kLanes, multipliers[v]).store(copy[k] + v * kLanes);
      multipliers[v] = zero.with_bits(open, v * kLanes, multipliers[v]);
    }

    const auto update = [&](T* entries, Vec<T>* result) HOTLOOP_INLINE_LAMBDA {
      const Vec<T> above = Vec<T>::broadcast(entries[row]);
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        result[v] = multiply_subtract(multipliers[v], above, Vec<T>::load(entries + v * kLanes));
        result[v].store(entries + v * kLanes);
      }
    };
    if (k + 1 < cols) update(copy[k + 1], column);
    HOTLOOP_NO_UNROLL
    for (j = k + 2; j < cols; ++j) {
      Vec<T> unused[Vectors];
      update(copy[j], unused);
    }
  }

  HOTLOOP_NO_UNROLL
  for (Index top = 0; top < a.rows; top += kLanes) {
    Index rows[kLanes];
    HOTLOOP_UNROLL
    for (int lane = 0; lane < kLanes; ++lane) rows[lane] = order.row_at[top + lane];
    const auto in_order = [&](const T* entries) HOTLOOP_INLINE_LAMBDA {
      if constexpr (P == Pivoting::none) return Vec<T>::load(entries + top);
      return Vec<T>::generate([&](int lane) HOTLOOP_INLINE_LAMBDA { return entries[rows[lane]]; });
    };
    const Matrix<T> to = a;  // a local, which the stores cannot alias
    const Range lanes = lanes_within<T>({0, to.rows}, top);
    HOTLOOP_NO_UNROLL
    for (j = 0; j < to.cols; ++j) {
      if (lanes.size() == kLanes) {
        in_order(copy[j]).store(to.at(top, j));
      } else {
        in_order(copy[j]).store(to.at(top, j), lanes);
      }
    }
  }
  return first_zero;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
