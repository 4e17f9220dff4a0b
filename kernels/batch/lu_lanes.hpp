// LU of a group, in which each lane chooses its own pivots.
#pragma once

#include "batch/group.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// The first of the largest entries that it is shown, and its row as LAPACK counts.
template <class T>
struct LanePivot {
  HOTLOOP_INLINE void consider(Vec<T> entry, Vec<T> its_row) {
    row = row.with_mask(entry.abs().exceeds(magnitude), its_row);
    magnitude = magnitude.max(entry.abs());
  }

  Vec<T> magnitude;
  Vec<T> row;
};

template <class T>
HOTLOOP_INLINE Vec<T> row_number(Index i) {
  return Vec<T>::broadcast(static_cast<T>(i + 1));
}

template <class T>
HOTLOOP_INLINE void store_pivots(Vec<T> rows, std::int32_t* first, Index n) {
  T numbers[Vec<T>::kWidth];
  rows.store(numbers);
  HOTLOOP_UNROLL
  for (int lane = 0; lane < Vec<T>::kWidth; ++lane) {
    first[lane * n] = static_cast<std::int32_t>(numbers[lane]);
  }
}

// Each row trades with the pivot's place in those lanes that chose it.
template <class T, int N>
unsigned lu_unrolled(const Group<T>& given) {
  const Group<T> group = given;
  Vec<T> x[N][N];  // by columns
  Lookahead<T>(group, kTuning.batches.unrolled_lookahead).template fetch<N * N>();
  HOTLOOP_UNROLL
  for (int j = 0; j < N; ++j)
    move_fixed<Way::in, N>(group.data + j * group.ld, group.stride, x[j], 1);
  unsigned sound = kAllLanes<T>;
  HOTLOOP_UNROLL
  for (int t = 0; t < N; ++t) {
    LanePivot<T> pivot{x[t][t].abs(), row_number<T>(t)};
    HOTLOOP_UNROLL
    for (int i = t + 1; i < N; ++i) pivot.consider(x[t][i], row_number<T>(i));
    store_pivots(pivot.row, group.pivots + t, N);
    HOTLOOP_UNROLL
    for (int turn = 0; turn < N; ++turn) {
      const int j = (t + turn) % N;
      const Vec<T> displaced = x[j][t];
      HOTLOOP_UNROLL
      for (int i = t + 1; i < N; ++i) {
        const auto is_chosen = pivot.row.equals(row_number<T>(i));
        x[j][t] = x[j][t].with_mask(is_chosen, x[j][i]);
        x[j][i] = x[j][i].with_mask(is_chosen, displaced);
      }
      if (j < t) continue;
      const Vec<T> factor = j == t ? Vec<T>::broadcast(1) / x[t][t] : x[j][t];
      if (j == t) sound &= are_normal(pivot.magnitude, factor.abs());
      HOTLOOP_UNROLL
      for (int i = t + 1; i < N; ++i) {
        x[j][i] = j == t ? x[t][i] * factor : multiply_subtract(x[t][i], factor, x[j][i]);
      }
    }
  }
  if (sound != kAllLanes<T>) return sound;
  HOTLOOP_UNROLL
  for (int j = 0; j < N; ++j)
    move_fixed<Way::out, N>(group.data + j * group.ld, group.stride, x[j], 1);
  return sound;
}

// The chosen rows take single entries. Whole vectors would make lanes that chose the same row wait
// for each other's stores.
template <class T>
HOTLOOP_INLINE void swap_lanes(LaneRow<T>* a, Index n, Index t, const std::int32_t* pivots) {
  constexpr int kWidth = Vec<T>::kWidth;
  Vec<T>* chosen[kWidth];
  HOTLOOP_UNROLL
  for (int i = 0; i < kWidth; ++i) chosen[i] = a[pivots[i * n] - 1];
  HOTLOOP_NO_UNROLL
  for (Index j = 0; j < n; ++j) {
    Vec<T> risen = chosen[0][j];
    HOTLOOP_UNROLL
    for (int i = 1; i < kWidth; ++i) risen = risen.with(Range{i, i + 1}, chosen[i][j]);
    HOTLOOP_UNROLL
    for (int i = 0; i < kWidth; ++i) {
      __builtin_memmove(reinterpret_cast<T*>(chosen[i] + j) + i, reinterpret_cast<T*>(a[t] + j) + i,
                        sizeof(T));
    }
    a[t][j] = risen;
  }
}

// Eliminates column t from itself and the `Rest` after it.
template <int Rest, class T>
HOTLOOP_INLINE unsigned eliminate_in_panel(LaneRow<T>* a, Index n, Index t, std::int32_t* pivots) {
  LanePivot<T> pivot{a[t][t].abs(), row_number<T>(t)};
  Vec<T> row = pivot.row;
  HOTLOOP_NO_UNROLL
  for (Index i = t + 1; i < n; ++i) pivot.consider(a[i][t], row = row + Vec<T>::broadcast(1));
  store_pivots(pivot.row, pivots + t, n);
  swap_lanes<T>(a, n, t, pivots + t);

  const Vec<T> reciprocal = Vec<T>::broadcast(1) / a[t][t];
  const LaneTile<T, 1, Rest + 1> top(a + t, t);
  HOTLOOP_NO_UNROLL
  for (Index i = t + 1; i < n; ++i) {
    const Vec<T> multiplier = a[i][t] = a[i][t] * reciprocal;
    HOTLOOP_UNROLL
    for (int c = 1; c <= Rest; ++c)
      a[i][t + c] = multiply_subtract(multiplier, top.x[0][c], a[i][t + c]);
  }
  const unsigned sound = are_normal(pivot.magnitude, reciprocal.abs());
  if constexpr (Rest == 0) return sound;
  if constexpr (Rest > 0) return sound & eliminate_in_panel<Rest - 1, T>(a, n, t + 1, pivots);
}

// Crout's way: columns [j, j + Width) of L and those rows of U, from all before them.
template <int Width, class T>
[[gnu::noinline]] unsigned lu_panel(LaneRow<T>* a, Index n, Index j, std::int32_t* pivots,
                                    Lookahead<T>& ahead) {
  for (Index i = j; i < n && j > 0; i += kPanelRows) {
    LaneTile<T, kPanelRows, Width> tile(a + i, j);
    tile.subtract_products(a + i, j,
                           [&](Index k, int c) HOTLOOP_INLINE_LAMBDA { return a[k][j + c]; });
    tile.store(a + i, j);
  }
  ahead.template fetch<Width * Width>();
  const unsigned sound = eliminate_in_panel<Width - 1, T>(a, n, j, pivots);
  for (Index first = j + Width; first < n; first += kPanelRows) {
    ahead.template fetch<2 * kPanelRows * Width>();
    LaneTile<T, Width, kPanelRows> tile(a + j, first);
    tile.subtract_products(a + j, j,
                           [&](Index k, int c) HOTLOOP_INLINE_LAMBDA { return a[k][first + c]; });
    HOTLOOP_UNROLL
    for (int i = 0; i < Width * Width; ++i) {
      const int r = i / Width;
      const int k = i % Width;
      HOTLOOP_UNROLL
      for (int c = 0; c < kPanelRows; ++c) {
        if (k < r) tile.x[r][c] = multiply_subtract(a[j + r][j + k], tile.x[k][c], tile.x[r][c]);
      }
    }
    tile.store(a + j, first);
  }
  return sound;
}

template <Way W, class T>
HOTLOOP_INLINE void move_square(const Group<T> group) {
  for (Index j = 0; j < group.n; ++j) {
    move<W>(group.n, group.data + j * group.ld, group.stride, &group.copy[0][j], kMostLaneOrder + 1,
            [] {});
  }
}

// The first panel is the narrow one, since it has nothing to subtract.
template <class T>
unsigned lu_tiled(const Group<T>& group) {
  const Index n = group.n;
  Lookahead<T> ahead(group, 1);
  move_square<Way::in>(group);
  unsigned sound = kAllLanes<T>;
  if (n % kPanel == 1) sound = lu_panel<1, T>(group.copy, n, 0, group.pivots, ahead);
  if (n % kPanel == 2) sound = lu_panel<2, T>(group.copy, n, 0, group.pivots, ahead);
  if (n % kPanel == 3) sound = lu_panel<3, T>(group.copy, n, 0, group.pivots, ahead);
  for (Index j = n % kPanel; j < n; j += kPanel) {
    sound &= lu_panel<kPanel, T>(group.copy, n, j, group.pivots, ahead);
  }
  if (sound == kAllLanes<T>) move_square<Way::out>(group);
  return sound;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
