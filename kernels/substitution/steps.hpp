// Views that put a substitution's unknowns in the order of solving, so that all four cases are one
// lower triangle. Step s is row s going forward, and row n - 1 - s going back.
#pragma once

#include "dense/window.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <Direction D>
inline constexpr Index kStepSign = D == Direction::forward ? 1 : -1;

template <Direction D>
HOTLOOP_INLINE Index row_of_step(Index step, Index n) {
  return D == Direction::forward ? step : n - 1 - step;
}

// The rows of the steps from `step` on.
template <Direction D>
HOTLOOP_INLINE Range rows_from_step(Index step, Index n) {
  return D == Direction::forward ? Range{step, n} : Range{0, n - step};
}

// A window whose column j is step j.
template <class T, Direction D, bool Transposed>
struct StepWindow {
  T* first_step;
  Index ld;

  [[nodiscard]] HOTLOOP_INLINE T* at(Index i, Index j) const {
    return first_step + (Transposed ? i * ld + kStepSign<D> * j : i + kStepSign<D> * j * ld);
  }

  [[nodiscard]] HOTLOOP_INLINE Matrix<T> stored(Range i, Range j) const {
    T* const corner = at(i.begin, D == Direction::forward ? j.begin : j.end - 1);
    return Transposed ? Matrix<T>{corner, j.size(), i.size(), ld}
                      : Matrix<T>{corner, i.size(), j.size(), ld};
  }

  HOTLOOP_INLINE void load(Index i, Index j, Range rows, TileRow<T>& out) const {
    if constexpr (Transposed) {
      ascending(j).load(i, 0, rows, out);
      put_in_step_order(out);
    } else {
      Window<T>{first_step, kStepSign<D> * ld}.load(i, j, rows, out);
    }
  }

  HOTLOOP_INLINE void store(Index i, Index j, Range rows, TileRow<T>& in) const {
    static_assert(Transposed);
    put_in_step_order(in);
    ascending(j).store(i, 0, rows, in);
  }

  [[nodiscard]] HOTLOOP_INLINE TransposedWindow<T> ascending(Index j) const {
    return {at(0, D == Direction::forward ? j : j + kTileColumns - 1), ld};
  }

  HOTLOOP_INLINE static void put_in_step_order(TileRow<T>& x) {
    if constexpr (D == Direction::back) {
      HOTLOOP_UNROLL
      for (int c = 0; c < kTileColumns / 2; ++c) {
        const Vec<T> low = x[c];
        x[c] = x[kTileColumns - 1 - c];
        x[kTileColumns - 1 - c] = low;
      }
    }
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
