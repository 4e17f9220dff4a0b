// Both substitutions for a group, one right-hand side at a time. The factors go from memory
// straight into the lanes, so there is no copy. Each pivot divides, so no matrix is a special case.
#pragma once

#include "batch/batch.hpp"
#include "batch/group.hpp"
#include "lu/row_swaps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
class GroupSolver {
 public:
  // With strides of 0, every lane has the same system.
  HOTLOOP_INLINE GroupSolver(const Matrix<const T>& a, Index stride)
      : a_(const_cast<T*>(a.data)), n_(a.rows), ld_(a.ld), stride_(stride) {}  // only read through

  // Returns a bit for each lane with a zero on its diagonal.
  HOTLOOP_INLINE unsigned solve(Solve how, T* b, Index stride) {
    move<Way::in>(n_, b, stride, x_, 1, [] {});
    if (how.first == Triangle::lower) {
      substitute<Direction::forward, Triangle::lower>(how.is_lu);
    } else {
      substitute<Direction::forward, Triangle::upper>(false);
    }
    if ((how.first == Triangle::lower) == how.is_lu) {
      substitute<Direction::back, Triangle::upper>(false);
    } else {
      substitute<Direction::back, Triangle::lower>(how.is_lu);
    }
    move<Way::out>(n_, b, stride, x_, 1, [] {});
    return zeros_;
  }

 private:
  // Calls `visit(i, entries)` for the rows of column j that are within `rows`.
  template <class Visit>
  HOTLOOP_INLINE void for_entries(Index j, Range rows, const Visit& visit) const {
    Index i = rows.begin;
    const auto take = [&]<int Count>() HOTLOOP_INLINE_LAMBDA {
      Vec<T> piece[Count];
      move_fixed<Way::in, Count>(a_ + i + j * ld_, stride_, piece, 1);
      HOTLOOP_UNROLL
      for (int c = 0; c < Count; ++c) visit(i + c, piece[c]);
      i += Count;
    };
    constexpr int kPiece = Vec<T>::kPiece;
    HOTLOOP_NO_UNROLL
    while (i + kPiece <= rows.end) take.template operator()<kPiece>();
    if constexpr (kPiece > 2) {
      if (i + 2 <= rows.end) take.template operator()<2>();
    }
    if (i < rows.end) take.template operator()<1>();
  }

  template <Direction D, Triangle Stored>
  HOTLOOP_INLINE void substitute(bool has_unit_diagonal) {
    constexpr bool kIsTransposed = (D == Direction::forward) != (Stored == Triangle::lower);
    HOTLOOP_NO_UNROLL
    for (Index step = 0; step < n_; ++step) {
      const Index j = D == Direction::forward ? step : n_ - 1 - step;
      const Range others = Stored == Triangle::lower ? Range{j + 1, n_} : Range{0, j};
      Vec<T> unknown = x_[j];
      if constexpr (kIsTransposed) {
        Vec<T> sums[2]{unknown, Vec<T>::broadcast(0)};
        for_entries(j, others, [&](Index i, Vec<T> entry) HOTLOOP_INLINE_LAMBDA {
          const Vec<T> sum = multiply_subtract(entry, x_[i], sums[0]);
          sums[0] = sums[1];
          sums[1] = sum;
        });
        unknown = sums[0] + sums[1];
      }
      if (!has_unit_diagonal) {
        Vec<T> pivot;
        move_fixed<Way::in, 1>(a_ + j + j * ld_, stride_, &pivot, 1);
        zeros_ |= pivot.equals(Vec<T>::broadcast(0)).bits();
        unknown = unknown / pivot;
      }
      x_[j] = unknown;
      if constexpr (!kIsTransposed) {
        for_entries(j, others, [&](Index i, Vec<T> entry) HOTLOOP_INLINE_LAMBDA {
          x_[i] = multiply_subtract(entry, unknown, x_[i]);
        });
      }
    }
  }

  T* a_;
  Index n_;
  Index ld_;
  Index stride_;
  unsigned zeros_ = 0;
  Vec<T> x_[kMostLaneOrder];
};

// A matrix that is left after the last whole group fills all lanes of its own.
template <class T>
[[gnu::noinline]] void solve_groups(Solve how, Batch<const T> batch, Sides<T> sides, Range own) {
  const Index n = batch.n;
  for (Index first = own.begin, end = 0; first < own.end; first = end) {
    const bool is_whole = first + Vec<T>::kWidth <= own.end;
    end = first + (is_whole ? Vec<T>::kWidth : 1);
    GroupSolver<T> solver(batch[first], is_whole ? batch.stride : 0);
    unsigned zeros = 0;
    for (Index j = 0; j < sides.first.cols; ++j) {
      const auto swap_pivots = [&](bool is_back) HOTLOOP_INLINE_LAMBDA {
        for (Index step = 0; step < n; ++step) {
          const Index i = is_back ? n - 1 - step : step;
          for (Index k = first; k < end; ++k) {
            swap_entries(sides[k].at(i, j), sides[k].at(how.pivots[k * n + i] - 1, j));
          }
        }
      };
      if (how.is_lu && how.first == Triangle::lower) swap_pivots(false);
      zeros = solver.solve(how, sides[first].at(0, j), is_whole ? sides.stride : 0);
      if (how.is_lu && how.first == Triangle::upper) swap_pivots(true);
    }
    for (Index k = first; k < end; ++k) {
      batch.statuses[k] = 0;
      for (Index i = n; (zeros >> (k - first) & 1) != 0 && i > 0; --i) {
        if (batch[k](i - 1, i - 1) == 0) batch.statuses[k] = i;
      }
    }
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
