// Substitution for one right-hand side. Each entry of the triangle is used once, so bandwidth and
// the chain from one unknown to the next set the speed. A pass takes eight stored columns.
//
// Positions are "steps": step s is row s going forward, and row n - 1 - s going back.
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "dense/window.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

inline constexpr int kPassColumns = 8;

template <class T, Direction D, bool Transposed>
struct VectorSubstitution {
  Matrix<const T> a;
  Diagonal diagonal;
  T* x;

  static constexpr Index kSign = D == Direction::forward ? 1 : -1;

  [[nodiscard]] HOTLOOP_INLINE Index row(Index step) const {
    return D == Direction::forward ? step : a.rows - 1 - step;
  }
  // The lowest row of `count` steps.
  [[nodiscard]] HOTLOOP_INLINE Index first_row(Index step, Index count) const {
    return D == Direction::forward ? step : a.rows - step - count;
  }

  // Calls `f(row, load, store)` for each vector of `steps`, in their order.
  template <class F>
  HOTLOOP_INLINE void for_each_vector(Range steps, const F& f) const {
    Index step = steps.begin;
    for (; step + kWidth<T> <= steps.end; step += kWidth<T>) {
      f(
          first_row(step, kWidth<T>),
          [](const T* p) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load(p); },
          [](Vec<T> value, T* p) HOTLOOP_INLINE_LAMBDA { value.store(p); });
    }
    // The passes are placed so that only vectors longer than a pass leave a rest.
    if constexpr (kWidth < T >> kPassColumns) {
      const Range lanes{0, steps.end - step};
      if (lanes.size() <= 0) return;
      f(
          first_row(step, lanes.size()),
          [&](const T* p) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load(p, lanes); },
          [&](Vec<T> value, T* p) HOTLOOP_INLINE_LAMBDA { value.store(p, lanes); });
    }
  }

  // Solves the Size x Size triangle at `step` for the values in `known`.
  template <int Size>
  HOTLOOP_INLINE void solve_triangle(Index step, T (&known)[Size]) const {
    const T* corner = a.at(row(step), row(step));
    const Index down = kSign * (Transposed ? a.ld : 1);
    const Index across = kSign * (Transposed ? 1 : a.ld);
    HOTLOOP_UNROLL
    for (int i = 0; i < Size; ++i) {
      HOTLOOP_UNROLL
      for (int k = 0; k < i; ++k) {
        known[i] = multiply_subtract(corner[i * down + k * across], known[k], known[i]);
      }
      // The reciprocal does not depend on the unknowns, so the division is off the chain.
      if (diagonal == Diagonal::stored) known[i] *= 1 / corner[i * (down + across)];
    }
  }

  // x(targets) -= A(targets, step ...) known, down the stored columns.
  template <int Size>
  HOTLOOP_INLINE void subtract_columns(Index step, const T (&known)[Size], Range targets) const {
    const T* columns = a.at(0, row(step));
    for_each_vector(targets, [&](Index i, auto load, auto store) HOTLOOP_INLINE_LAMBDA {
      Vec<T> sum = load(x + i);
      HOTLOOP_UNROLL
      for (int k = 0; k < Size; ++k) {
        sum = multiply_subtract(load(columns + kSign * k * a.ld + i), Vec<T>::broadcast(known[k]),
                                sum);
      }
      store(sum, x + i);
    });
  }

  // values -= A(sources, step ...)^T x(sources), down the stored columns.
  template <int Size>
  HOTLOOP_INLINE void subtract_dots(Index step, T (&values)[Size], Range sources) const {
    if (sources.size() == 0) return;
    const T* columns = a.at(0, row(step));
    Vec<T> sums[Size];
    HOTLOOP_UNROLL
    for (int k = 0; k < Size; ++k) sums[k] = Vec<T>::broadcast(0);
    for_each_vector(sources, [&](Index i, auto load, auto /*store*/) HOTLOOP_INLINE_LAMBDA {
      const Vec<T> known = load(x + i);
      HOTLOOP_UNROLL
      for (int k = 0; k < Size; ++k) {
        sums[k] = multiply_add(load(columns + kSign * k * a.ld + i), known, sums[k]);
      }
    });
    HOTLOOP_UNROLL
    for (int k = 0; k < Size; ++k) values[k] -= sums[k].sum();
  }

  template <int Size>
  HOTLOOP_INLINE void read(Index step, T (&values)[Size]) const {
    HOTLOOP_UNROLL
    for (int k = 0; k < Size; ++k) values[k] = x[row(step + k)];
  }

  template <int Size>
  HOTLOOP_INLINE void write(Index step, const T (&values)[Size]) const {
    if constexpr (Transposed && Size % kWidth<T> == 0) {
      // As vectors, because the next pass loads them so, and cannot be forwarded smaller stores.
      HOTLOOP_UNROLL
      for (int k = 0; k < Size; k += kWidth<T>) {
        Vec<T>::generate([&](int lane) HOTLOOP_INLINE_LAMBDA {
          return values[k + (D == Direction::forward ? lane : kWidth<T> - 1 - lane)];
        }).store(x + first_row(step + k, kWidth<T>));
      }
    } else {
      HOTLOOP_UNROLL
      for (int k = 0; k < Size; ++k) x[row(step + k)] = values[k];
    }
  }

  // Calls `f.operator()<Size>(step)` for each pass. The short one is where it leaves whole vectors
  // to the others: first if a pass works on later steps, and last if on earlier ones.
  template <class F>
  HOTLOOP_INLINE static void for_each_pass(Range steps, const F& f) {
    for (Index step = steps.begin; step < steps.end;) {
      const Index left = steps.end - step;
      const Index size = Transposed ? min(left, kPassColumns) : (left - 1) % kPassColumns + 1;
      with_constant<kPassColumns>(
          size, [&]<int Size>() HOTLOOP_INLINE_LAMBDA { f.template operator()<Size>(step); });
      step += size;
    }
  }

  // Solves `steps`, from which all earlier steps have been subtracted.
  void solve(Range steps) const {
    const VectorSubstitution self = *this;  // a local, which stores to x cannot alias
    for_each_pass(steps, [&]<int Size>(Index step) HOTLOOP_INLINE_LAMBDA {
      T values[Size];
      self.read(step, values);
      if constexpr (Transposed) self.subtract_dots(step, values, {steps.begin, step});
      self.solve_triangle(step, values);
      self.write(step, values);
      if constexpr (!Transposed) self.subtract_columns(step, values, {step + Size, steps.end});
    });
  }

  // Subtracts the solved `sources` from the later `targets`.
  void subtract(Range sources, Range targets) const {
    const VectorSubstitution self = *this;
    for_each_pass(Transposed ? targets : sources, [&]<int Size>(Index step) HOTLOOP_INLINE_LAMBDA {
      T values[Size];
      self.read(step, values);
      if constexpr (Transposed) {
        self.subtract_dots(step, values, sources);
        self.write(step, values);
      } else {
        self.subtract_columns(step, values, targets);
      }
    });
  }

  // Each task owns a run of steps, and subtracts the earlier runs as they become ready.
  [[nodiscard]] Index solve_on_team(Index threads) const {
    const Index n = a.rows;
    const Index length = round_up(n / (3 * threads), 2 * kPassColumns);
    const Index runs = ceil_div(n, length);
    const Index shift = Transposed ? 0 : runs * length - n;
    const auto steps = [&](Index run) {
      return Range{max(run * length - shift, 0), min((run + 1) * length - shift, n)};
    };
    return with_workspace<Pipeline>(
        [&](const Pipeline& pipeline) -> Index {
          run_on_team(threads, [&](Index, Index) {
            PipelineWorker worker(pipeline);
            for (Index run = 0; run < runs; ++run) {
              worker.stage(run, 0, 1, [&](Index) {
                for (Index earlier = 0; earlier < run; ++earlier) {
                  pipeline.await(earlier, 1);
                  subtract(steps(earlier), steps(run));
                }
                solve(steps(run));
              });
            }
          });
          return 0;
        },
        runs);
  }
};

template <Direction D, bool Transposed, class T>
Index substitute_vector(const Factor<T>& factor, T* x) {
  const Index n = factor.a.rows;
  const VectorSubstitution<T, D, Transposed> substitution{factor.a, factor.diagonal, x};
  const Index threads = threads_for(n, 512);
  if (threads > 1) return substitution.solve_on_team(threads);
  substitution.solve({0, n});
  return 0;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
