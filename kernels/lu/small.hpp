// Right-looking LU for matrices of a few vectors' height, where tiles cost more to set up than
// they save. It works on whole columns, and swaps no rows: a bit mask tells which have not yet been
// pivots, and the rows are put in order once, on the way back to the matrix.
#pragma once

#include "dense/window.hpp"
#include "lu/plan.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

using RowSet = std::uint64_t;

// `x`, with `other` in those of its rows that are in the set. It is vector v of a column.
template <class T>
HOTLOOP_INLINE Vec<T> with_rows(Vec<T> x, RowSet rows, int v, Vec<T> other) {
  const int first = v * kWidth<T>;
  return x.with_bits(static_cast<std::uint32_t>(rows >> (first & 32)), first % 32, other);
}

// Where the swaps so far would have put each row.
template <int Rows>
struct RowOrder {
  std::uint8_t row_at[Rows];
  std::uint8_t place_of[Rows];

  HOTLOOP_INLINE RowOrder() {
    for (int i = 0; i < Rows; ++i) row_at[i] = place_of[i] = static_cast<std::uint8_t>(i);
  }

  // Of these rows, the topmost: LAPACK's choice in a tie.
  [[nodiscard]] HOTLOOP_INLINE int topmost(RowSet rows, Index from) const {
    if (rows != 0 && (rows & (rows - 1)) == 0) [[likely]] {
      return __builtin_ctzl(rows);
    }
    while (rows != 0 && (rows >> row_at[from] & 1) == 0) ++from;
    return row_at[from];
  }

  // Swaps `row` into place k, and returns the place that it came from.
  HOTLOOP_INLINE int bring(Index row, Index k) {
    const std::uint8_t place = place_of[row];
    const std::uint8_t displaced = row_at[k];
    row_at[place] = displaced;
    place_of[displaced] = place;
    row_at[k] = static_cast<std::uint8_t>(row);
    return place;
  }
};

// One pivot's elimination.
template <class T, int Vectors>
struct Step {
  Vec<T> multipliers[Vectors];  // zero in the rows that have been pivots
  Index row;
};

// Applies `step` to a column, after `held` if there is one, and also leaves the column in `result`.
// `link` is the held step's multiplier in this step's row.
template <bool HasHeld, class T, int Vectors>
HOTLOOP_INLINE void update_column(T* column, const Step<T, Vectors>& held, Vec<T> link,
                                  const Step<T, Vectors>& step, Vec<T> (&result)[Vectors]) {
  const Vec<T> held_factor = Vec<T>::broadcast(HasHeld ? column[held.row] : 0);
  Vec<T> factor = Vec<T>::broadcast(column[step.row]);
  if constexpr (HasHeld) factor = multiply_subtract(link, held_factor, factor);
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) {
    result[v] = Vec<T>::load(column + v * kWidth<T>);
    if constexpr (HasHeld)
      result[v] = multiply_subtract(held.multipliers[v], held_factor, result[v]);
    result[v] = multiply_subtract(step.multipliers[v], factor, result[v]);
    result[v].store(column + v * kWidth<T>);
  }
}

template <class T, int Rows>
HOTLOOP_INLINE void copy_columns(const Matrix<T>& a, T (&copy)[Rows][Rows]) {
  constexpr int kLast = Rows - kWidth<T>;
  Index j = 0;
  do {
    HOTLOOP_UNROLL
    for (int i = 0; i < kLast; i += kWidth<T>) Vec<T>::load(a.at(i, j)).store(copy[j] + i);
    Vec<T>::load(a.at(kLast, j), {0, a.rows - kLast}).store(copy[j] + kLast);
  } while (++j < a.cols);
}

// `a` is a value, so that the stores cannot alias it.
template <Pivoting P, class T, int Rows>
HOTLOOP_INLINE void store_in_order(const T (&copy)[Rows][Rows], const RowOrder<Rows>& order,
                                   Matrix<T> a) {
  HOTLOOP_NO_UNROLL
  for (Index top = 0; top < a.rows; top += kWidth<T>) {
    std::uint8_t rows[kWidth<T>];
    __builtin_memcpy(rows, order.row_at + top, sizeof rows);
    const auto in_order = [&](const T* column) HOTLOOP_INLINE_LAMBDA {
      if constexpr (P == Pivoting::none) return Vec<T>::load(column + top);
      return Vec<T>::template gather<Rows / kWidth<T>>(column, rows);
    };
    const Range lanes = lanes_within<T>({0, a.rows}, top);
    HOTLOOP_NO_UNROLL
    for (Index j = 0; j < a.cols; ++j) {
      if (lanes.size() == kWidth<T>) {
        in_order(copy[j]).store(a.at(top, j));
      } else {
        in_order(copy[j]).store(a.at(top, j), lanes);
      }
    }
  }
}

// Works in `copy`, by columns.
template <Pivoting P, int Vectors, class T, int Rows>
HOTLOOP_INLINE Index factor_small(const Matrix<T>& a, std::int32_t* pivots, T (&copy)[Rows][Rows]) {
  constexpr int kLanes = kWidth<T>;
  const Vec<T> zero = Vec<T>::broadcast(0);
  copy_columns(a, copy);

  RowOrder<Rows> order;
  RowSet open = ~RowSet{0} >> (64 - a.rows);  // rows that have not been pivots
  Index first_zero = 0;
  Vec<T> column[Vectors];  // column k
  HOTLOOP_UNROLL
  for (int v = 0; v < Vectors; ++v) column[v] = Vec<T>::load(copy[0] + v * kLanes);
  // A step may update only the next column, and be held for one pass together with its successor.
  constexpr bool kHolds = Vectors * Rows > kTuning.lu.store_bound_vectors;
  Step<T, Vectors> held{{}, -1};
  Index last_row = 0;

  const Index cols = a.cols;
  for (Index k = 0; k < cols; ++k) {
    Step<T, Vectors> step;
    step.row = k;
    T size = 0;
    if constexpr (P == Pivoting::partial) {
      Vec<T> largest = zero;
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v)
        largest = largest.max(with_rows(zero, open, v, column[v].abs()));
      largest = largest.largest();
      RowSet found = 0;
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v)
        found |= RowSet{column[v].abs().equals(largest).bits()} << (v * kLanes);
      // A step late, since later loads may wait for a store whose address is not known yet.
      if (k > 0) pivots[k - 1] = order.bring(last_row, k - 1) + 1;
      last_row = step.row = order.topmost(found & open, k);
      size = largest.first();
    }
    open &= ~(RowSet{1} << step.row);

    const T pivot = copy[k][step.row];
    // Rows that have been pivots are left out first, since scaling them might overflow.
    if (magnitude(pivot) >= kSmallestNormal<T>) [[likely]] {
      // The division starts from the magnitude, without waiting for the search.
      const Vec<T> scale =
          Vec<T>::broadcast(P == Pivoting::partial ? with_sign_of(1 / size, pivot) : 1 / pivot);
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v)
        step.multipliers[v] = with_rows(zero, open, v, column[v]) * scale;
    } else {
      if (pivot == 0 && first_zero == 0) first_zero = k + 1;
      const Vec<T> one = Vec<T>::broadcast(1);
      const Vec<T> divisor = pivot == 0 ? one : Vec<T>::broadcast(pivot);
      HOTLOOP_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        step.multipliers[v] =
            with_rows(zero, open, v, column[v]) / with_rows(one, open, v, divisor);
      }
    }
    HOTLOOP_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      with_rows(column[v], open, v, step.multipliers[v]).store(copy[k] + v * kLanes);
    }
    if (k + 1 == cols) break;

    const auto update_until = [&]<bool HasHeld>(Index end) HOTLOOP_INLINE_LAMBDA {
      const Vec<T> link = Vec<T>::broadcast(HasHeld ? copy[k - 1][step.row] : 0);
      update_column<HasHeld>(copy[k + 1], held, link, step, column);
      HOTLOOP_NO_UNROLL
      for (Index j = k + 2; j < end; ++j) {
        Vec<T> unused[Vectors];
        update_column<HasHeld>(copy[j], held, link, step, unused);
      }
    };
    if (kHolds && held.row >= 0) {
      update_until.template operator()<true>(cols);
      held.row = -1;
    } else {
      const bool holds = kHolds && (cols - k) * Vectors > kTuning.lu.store_bound_vectors;
      update_until.template operator()<false>(holds ? k + 2 : cols);
      if (holds) {
        held.row = step.row;
        HOTLOOP_UNROLL
        for (int v = 0; v < Vectors; ++v) held.multipliers[v] = step.multipliers[v];
      }
    }
  }

  const Index last = max(cols - 1, 0);
  if constexpr (P == Pivoting::partial) pivots[last] = order.bring(last_row, last) + 1;
  store_in_order<P>(copy, order, a);
  return first_zero;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
