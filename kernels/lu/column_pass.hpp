// One pass down a tile column of a tall matrix. It finishes a column of L, brings the next up to
// date, and finds that one's pivot.
#pragma once

#include "dense/window.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// The first row with the largest magnitude. A column of NaNs has none, and the size -1.
template <class T>
struct alignas(kCacheLine) Candidate {
  T size = -1;
  Index row = 0;
};

// Calls `f(row, load, store)` for each vector of `rows`.
template <class T, class F>
HOTLOOP_INLINE void for_each_vector_of(Range rows, const F& f) {
  Index row = rows.begin;
  for (; row + kWidth<T> <= rows.end; row += kWidth<T>) {
    f(
        row, [](const T* p) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load(p); },
        [](Vec<T> value, T* p) HOTLOOP_INLINE_LAMBDA { value.store(p); });
  }
  if (row >= rows.end) return;
  const Range lanes{0, rows.end - row};
  f(
      row, [&](const T* p) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load(p, lanes); },
      [&](Vec<T> value, T* p) HOTLOOP_INLINE_LAMBDA { value.store(p, lanes); });
}

template <class T>
HOTLOOP_INLINE void scale_column(T* column, Range rows, T scale) {
  for_each_vector_of<T>(rows, [&](Index i, auto load, auto store) HOTLOOP_INLINE_LAMBDA {
    store(load(column + i) * Vec<T>::broadcast(scale), column + i);
  });
}

// Scales column C - 1 of `a`, and subtracts the columns before C from it, by the factors in its
// first C rows.
template <int C, class T>
[[gnu::noinline]] void pass_down(Window<T> a, Range rows, T scale, Candidate<T>& best) {
  // A search of the whole column would be another pass, so this one notes the run to search.
  constexpr Index kRun = 64;
  T* const column = a.at(0, C);
  Vec<T> factors[C + 1];
  HOTLOOP_UNROLL
  for (int k = 0; k < C; ++k) factors[k] = Vec<T>::broadcast(column[k]);

  T size = best.size;
  Index found = rows.end;
  for (Index top = rows.begin; top < rows.end; top += kRun) {
    Vec<T> largest = Vec<T>::broadcast(0);
    const auto visit = [&](Index i, auto load, auto store) HOTLOOP_INLINE_LAMBDA {
      Vec<T> x = load(column + i);
      HOTLOOP_UNROLL
      for (int k = 0; k < C; ++k) {
        Vec<T> multipliers = load(a.at(i, k));
        if (k == C - 1) store(multipliers = multipliers * Vec<T>::broadcast(scale), a.at(i, k));
        x = multiply_subtract(multipliers, factors[k], x);
      }
      if constexpr (C > 0) store(x, column + i);
      largest = largest.max(x.abs());
    };
    for_each_vector_of<T>({top, min(top + kRun, rows.end)}, visit);
    const T of_run = largest.largest().first();
    found = of_run > size ? top : found;
    size = of_run > size ? of_run : size;
  }

  const Range run{found, min(found + kRun, rows.end)};
  std::uint64_t equal = 0;
  for_each_vector_of<T>(run, [&](Index i, auto load, auto /*store*/) HOTLOOP_INLINE_LAMBDA {
    equal |= std::uint64_t{load(column + i).abs().equals(Vec<T>::broadcast(size)).bits()}
             << (i - found);
  });
  if (equal != 0 && __builtin_ctzl(equal) < run.size())
    best = {size, found + __builtin_ctzl(equal)};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
