// Cholesky of a group. Its copy is L by rows, whichever triangle is stored.
#pragma once

#include "batch/group.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// As L D L^T, which keeps the square roots off the chain from one pivot to the next.
template <class T, int N>
HOTLOOP_INLINE unsigned factor_triangle(Vec<T> (&x)[N][N], Vec<T> (&reciprocal_roots)[N]) {
  unsigned sound = kAllLanes<T>;
  HOTLOOP_UNROLL
  for (int t = 0; t < N; ++t) {
    const Vec<T> reciprocal = Vec<T>::broadcast(1) / x[t][t];
    sound &= are_normal(x[t][t], reciprocal);
    x[t][t] = x[t][t].sqrt();
    reciprocal_roots[t] = x[t][t] * reciprocal;
    HOTLOOP_UNROLL
    for (int j = t + 1; j < N; ++j) {
      const Vec<T> multiplier = x[j][t] * reciprocal;
      HOTLOOP_UNROLL
      for (int i = j; i < N; ++i) x[i][j] = multiply_subtract(x[i][t], multiplier, x[i][j]);
      x[j][t] = x[j][t] * reciprocal_roots[t];
    }
  }
  return sound;
}

template <Way W, Triangle Stored, int J = 0, class T, int N>
HOTLOOP_INLINE void move_triangle(T* a, Index ld, Index stride, Vec<T> (&x)[N][N]) {
  constexpr bool kIsLower = Stored == Triangle::lower;
  constexpr int kCount = kIsLower ? N - J : J + 1;
  Vec<T> column[kCount];
  if constexpr (W == Way::in) move_fixed<W, kCount>(a + (kIsLower ? J : 0), stride, column, 1);
  HOTLOOP_UNROLL
  for (int i = 0; i < kCount; ++i) {
    Vec<T>& entry = kIsLower ? x[J + i][J] : x[J][i];
    if constexpr (W == Way::in) entry = column[i];
    if constexpr (W == Way::out) column[i] = entry;
  }
  if constexpr (W == Way::out) move_fixed<W, kCount>(a + (kIsLower ? J : 0), stride, column, 1);
  if constexpr (J + 1 < N) move_triangle<W, Stored, J + 1>(a + ld, ld, stride, x);
}

template <class T, Triangle Stored, int N>
unsigned cholesky_unrolled(const Group<T>& group) {
  Vec<T> x[N][N];
  Vec<T> reciprocal_roots[N];
  Lookahead<T>(group, kTuning.batches.unrolled_lookahead).template fetch<N * N>();
  move_triangle<Way::in, Stored>(group.data, group.ld, group.stride, x);
  const unsigned sound = factor_triangle(x, reciprocal_roots);
  if (sound == kAllLanes<T>) move_triangle<Way::out, Stored>(group.data, group.ld, group.stride, x);
  return sound;
}

// Left-looking: columns [j, j + Width) of L, from all those before them.
template <int Width, class T>
HOTLOOP_INLINE unsigned cholesky_panel(LaneRow<T>* l, Index n, Index j, Lookahead<T>& ahead) {
  const LaneRow<T>* top = l + j;
  Vec<T> corner[Width][Width];
  Vec<T> reciprocal_roots[Width];
  const auto for_corner = [](const auto& visit) HOTLOOP_INLINE_LAMBDA {
    HOTLOOP_UNROLL
    for (int i = 0; i < Width * Width; ++i) {
      if (i % Width <= i / Width) visit(i / Width, i % Width);
    }
  };
  for_corner([&](int r, int c) HOTLOOP_INLINE_LAMBDA { corner[r][c] = top[r][j + c]; });
  HOTLOOP_NO_UNROLL
  for (Index k = 0; k < j; ++k) {
    for_corner([&](int r, int c)
                   HOTLOOP_INLINE_LAMBDA { corner[r][c].subtract_product(top[r][k], top[c][k]); });
  }
  ahead.template fetch<Width * Width, 2>();
  const unsigned sound = factor_triangle(corner, reciprocal_roots);
  for_corner([&](int r, int c) HOTLOOP_INLINE_LAMBDA { l[j + r][j + c] = corner[r][c]; });

  for (Index i = j + Width; i < n; i += kPanelRows) {
    ahead.template fetch<kPanelRows * Width>();
    LaneTile<T, kPanelRows, Width> tile(l + i, j);
    tile.subtract_products(l + i, j,
                           [&](Index k, int c) HOTLOOP_INLINE_LAMBDA { return top[c][k]; });
    HOTLOOP_UNROLL
    for (auto& row : tile.x) {
      for_corner([&](int c, int k) HOTLOOP_INLINE_LAMBDA {
        row[c] =
            k < c ? multiply_subtract(row[k], top[c][j + k], row[c]) : row[c] * reciprocal_roots[c];
      });
    }
    tile.store(l + i, j);
  }
  return sound;
}

template <Way W, Triangle Stored, class T>
HOTLOOP_INLINE void move_triangle(const Group<T> group, Lookahead<T>& ahead) {
  const auto fetch = [&]() HOTLOOP_INLINE_LAMBDA { ahead.template fetch<Vec<T>::kPiece, 2>(); };
  for (Index j = 0; j < group.n; ++j) {
    T* column = group.data + j * group.ld;
    if constexpr (Stored == Triangle::lower) {
      move<W>(group.n - j, column + j, group.stride, &group.copy[j][j], kMostLaneOrder + 1, fetch);
    } else {
      move<W>(j + 1, column, group.stride, group.copy[j], 1, fetch);
    }
  }
}

// The first panel is the narrow one, since it has nothing to subtract.
template <class T>
[[gnu::noinline]] unsigned cholesky_by_panels(LaneRow<T>* l, Index n, Lookahead<T> ahead) {
  unsigned sound = kAllLanes<T>;
  if (n % kPanel == 1) sound = cholesky_panel<1>(l, n, 0, ahead);
  if (n % kPanel == 2) sound = cholesky_panel<2>(l, n, 0, ahead);
  if (n % kPanel == 3) sound = cholesky_panel<3>(l, n, 0, ahead);
  for (Index j = n % kPanel; j < n; j += kPanel) sound &= cholesky_panel<kPanel>(l, n, j, ahead);
  return sound;
}

template <class T, Triangle Stored>
unsigned cholesky_tiled(const Group<T>& group) {
  // The moves take about half of the time, and so fetch half of the next group.
  Lookahead<T> ahead(group, 1);
  move_triangle<Way::in, Stored>(group, ahead);
  const unsigned sound = cholesky_by_panels<T>(group.copy, group.n, ahead);
  ahead.skip(group.n * group.n / 2);
  if (sound == kAllLanes<T>) move_triangle<Way::out, Stored>(group, ahead);
  return sound;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
