// Substitution for one right-hand side, or a few. Bandwidth and the chain from one unknown to the
// next set the speed. A pass takes eight stored columns.
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "core/trail.hpp"
#include "substitution/plan.hpp"
#include "substitution/steps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T, Direction D, bool Transposed>
struct VectorSubstitution {
  Matrix<const T> a;
  Diagonal diagonal;
  T* x;

  static constexpr Index kSign = kStepSign<D>;

  [[nodiscard]] HOTLOOP_INLINE Index row(Index step) const { return row_of_step<D>(step, a.rows); }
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
    // The passes are placed so that only a vector of two passes leaves a rest: half of one.
    if constexpr (kPassColumns < kWidth<T>) {
      static_assert(kWidth<T> == 2 * kPassColumns);
      if (step >= steps.end) return;
      f(
          first_row(step, kPassColumns),
          [](const T* p) HOTLOOP_INLINE_LAMBDA { return Vec<T>::load_half(p); },
          [](Vec<T> value, T* p) HOTLOOP_INLINE_LAMBDA { value.store_half(p); });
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
      if (diagonal == Diagonal::unit) continue;
      // The reciprocal does not depend on the unknowns, so the division is off the chain.
      const T pivot = corner[i * (down + across)];
      if (magnitude(pivot) >= kSmallestNormal<T>) [[likely]] {
        known[i] *= 1 / pivot;
      } else {
        known[i] /= pivot;
      }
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

  // Solves `steps`, from which all earlier steps have been subtracted.
  HOTLOOP_INLINE void solve(Range steps) const {
    for (Index step = steps.begin; step < steps.end;) {
      // The short pass is where it leaves whole vectors to the others: first if a pass works on
      // later steps, and last if on earlier ones.
      const Index left = steps.end - step;
      const Index size = Transposed ? min(left, kPassColumns) : (left - 1) % kPassColumns + 1;
      with_constant<kPassColumns>(size, [&]<int Size>() HOTLOOP_INLINE_LAMBDA {
        T values[Size];
        read(step, values);
        if constexpr (Transposed) subtract_dots(step, values, {steps.begin, step});
        solve_triangle(step, values);
        write(step, values);
        if constexpr (!Transposed) subtract_columns(step, values, {step + Size, steps.end});
      });
      step += size;
    }
  }

  // Subtracts the solved `sources` from the later `targets`.
  HOTLOOP_INLINE void subtract(Range sources, Range targets) const {
    const Range columns = Transposed ? targets : sources;
    Index step = columns.begin;
    const auto passes_of = [&]<int Size>() HOTLOOP_INLINE_LAMBDA {
      for (; step + Size <= columns.end; step += Size) {
        T values[Size];
        read(step, values);
        if constexpr (Transposed) {
          subtract_dots(step, values, sources);
          write(step, values);
        } else {
          subtract_columns(step, values, targets);
        }
      }
    };
    passes_of.template operator()<kPassColumns>();
    passes_of.template operator()<1>();
  }
};

// Works on runs of steps, each for every right-hand side while its entries are in cache.
template <class T, Direction D, bool Transposed>
struct SubstitutionByRuns {
  const Factor<T>& factor;
  const Matrix<T>& b;

  [[gnu::noinline]] static void solve_one(const Factor<T>& factor, T* x, Range steps) {
    VectorSubstitution<T, D, Transposed>{factor.a, factor.diagonal, x}.solve(steps);
  }

  HOTLOOP_INLINE void solve(Range steps) const {
    for (Index rhs = 0; rhs < b.cols; ++rhs) solve_one(factor, b.at(0, rhs), steps);
  }

  [[gnu::noinline]] void subtract(Range sources, Range targets) const {
    for (Index rhs = 0; rhs < b.cols; ++rhs) {
      VectorSubstitution<T, D, Transposed>{factor.a, factor.diagonal, b.at(0, rhs)}.subtract(
          sources, targets);
    }
  }

  // The short run is where the short pass is.
  [[nodiscard]] Range run(Index index, Index length) const {
    const Index shift = Transposed ? 0 : round_up(b.rows, length) - b.rows;
    return {max(index * length - shift, 0), min((index + 1) * length - shift, b.rows)};
  }

  void solve_alone(Index length) const {
    for (Index index = 0; index < ceil_div(b.rows, length); ++index) {
      const Range steps = run(index, length);
      if constexpr (Transposed) subtract({0, steps.begin}, steps);
      solve(steps);
      if constexpr (!Transposed) subtract(steps, {steps.end, b.rows});
    }
  }

  // Each task owns a run, and subtracts the earlier ones as they become ready.
  [[gnu::noinline]] void solve_on_team(Index length, Index threads) const {
    const Index runs = ceil_div(b.rows, length);
    with_workspace<Pipeline>(
        [&](const Pipeline& pipeline) -> Index {
          run_on_team(threads, [&](Index, Index) {
            for (Index index = 0; index < runs; ++index) {
              pipeline.stage(index, 0, 1, [&](Index) {
                for (Index earlier = 0; earlier < index; ++earlier) {
                  pipeline.await(earlier, 1);
                  subtract(run(earlier, length), run(index, length));
                }
                solve(run(index, length));
              });
            }
          });
          return 0;
        },
        [&]() -> Index {
          solve_alone(length);
          return 0;
        },
        runs);
  }
};

template <Direction D, bool Transposed, class T>
HOTLOOP_INLINE void substitute_vectors(const Factor<T>& factor, const Matrix<T>& b, Index threads) {
  const SubstitutionByRuns<T, D, Transposed> runs{factor, b};
  const VectorPlan plan = plan_vectors(b.rows, b.cols, threads);
  note_path(kSubstitutionPaths, plan.path);
  if (plan.path == SubstitutionPath::whole_vectors) return runs.solve({0, b.rows});
  if (plan.path == SubstitutionPath::runs) return runs.solve_alone(plan.run);
  runs.solve_on_team(plan.run, plan.threads);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
