// LU with or without pivoting, by the path that plan.hpp chooses. `gaussian` uses it too.
#pragma once

#include "core/team.hpp"
#include "core/trail.hpp"
#include "lu/blocked.hpp"
#include "lu/panel.hpp"
#include "lu/plan.hpp"
#include "lu/small.hpp"
#include "lu/unblocked.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
[[gnu::noinline]] Index eliminate_in_place(Matrix<T> a, std::int32_t* pivots) {
  return factor_unblocked(a, pivots);
}

// The copy of a matrix that is a few vectors high.
template <class T, int Rows>
struct SmallCopy {
  using Columns = T[Rows][Rows];
  HOTLOOP_INLINE explicit SmallCopy(Arena& arena) : columns(arena.take<Columns>(1)) {}
  Columns* columns;
};

// Apart from its caller and without aliases, this is as fast as it is with a copy on the stack.
template <Pivoting P, int Vectors, class T, int Rows>
[[gnu::noinline]] Index factor_small_in(T (&__restrict copy)[Rows][Rows], const Matrix<T>& a,
                                        std::int32_t* pivots) {
  return factor_small<P, Vectors>(a, pivots, copy);
}

template <Pivoting P, int Vectors, class T>
[[gnu::noinline]] Index eliminate_small(const Matrix<T>& a, std::int32_t* pivots) {
  using Copy = SmallCopy<T, Vectors * kWidth<T>>;
  if constexpr (kBytes<typename Copy::Columns> <= kLargestStackArray) {
    alignas(kCacheLine) typename Copy::Columns copy;
    return factor_small<P, Vectors>(a, pivots, copy);
  } else {
    return with_workspace<Copy>(
        [&](Copy copy)
            HOTLOOP_INLINE_LAMBDA { return factor_small_in<P, Vectors>(*copy.columns, a, pivots); },
        [&]() HOTLOOP_INLINE_LAMBDA { return eliminate_in_place(a, pivots); });
  }
}

template <class T>
struct SinglePanelBuffers : PanelBuffers<T> {
  HOTLOOP_INLINE SinglePanelBuffers(Arena& arena, Index rows, Index cols)
      : PanelBuffers<T>(PanelBuffers<T>::take(arena, rows, cols)) {}
};

template <class T>
Index eliminate_tall(Matrix<T> a, std::int32_t* pivots, Index seats, const Capacities& room) {
  return with_workspace<TallBuffers<T>>(
      [&](const TallBuffers<T>& buffers) {
        const TallElimination<T> tall{a, pivots, seats, buffers, room};
        Index first_zero = 0;
        run_on_team(seats, [&](Index rank, Index) {
          buffers.crew.work(0, rank, seats, [&] { first_zero = tall.factor({0, a.cols}); });
        });
        return first_zero;
      },
      [&] { return eliminate_in_place(a, pivots); }, a.cols, seats);
}

template <class T>
Index eliminate_by_panels(Matrix<T> a, std::int32_t* pivots, Index width, Index threads,
                          const Capacities& room) {
  return with_workspace<EliminationBuffers<T>>(
      [&](const EliminationBuffers<T>& buffers) {
        Index first_zero = 0;
        const BlockedElimination<T> blocked{a, pivots, width, threads, room, buffers, &first_zero};
        blocked.find_homes();
        run_on_team(threads, [&](Index, Index) { blocked.run(); });
        return first_zero;
      },
      [&] { return eliminate_in_place(a, pivots); }, a.rows, a.cols, width, threads);
}

template <Pivoting P, class T>
[[gnu::noinline]] Index eliminate_by_plan(Matrix<T> a, std::int32_t* pivots) {
  using enum LuPath;
  const Capacities& room = capacities();
  const LuPlan plan =
      plan_lu<P, T>(a.rows, a.cols, room, claim_threads(lu_threads<T>(a.rows, a.cols)));
  const auto in_place = [&]() HOTLOOP_INLINE_LAMBDA { return eliminate_in_place(a, pivots); };
  note_path(kLuPaths, plan.path);
  switch (plan.path) {
    case one_strip:
    case strips:
      return with_workspace<SinglePanelBuffers<T>>(
          [&](PanelBuffers<T> buffers) HOTLOOP_INLINE_LAMBDA {
            return factor_panel<P>(a, pivots, plan.block, buffers, room);
          },
          in_place, a.rows, a.cols);
    case tall:
    case tall_on_team:
      return eliminate_tall(a, pivots, plan.threads, room);
    case panels:
    case panels_on_team:
      return eliminate_by_panels(a, pivots, plan.block, plan.threads, room);
    default:
      return in_place();
  }
}

// Factors `a`, which is not empty and has no more columns than rows. Returns the first zero pivot's
// column, or 0. A small matrix does not wait to ask for caches and threads.
template <Pivoting P, class T>
HOTLOOP_INLINE Index eliminate(const Matrix<T>& a, std::int32_t* pivots) {
  if (a.rows > kSmallRows<P, T>) return eliminate_by_plan<P>(a, pivots);
  note_path(kLuPaths, LuPath::small);
  return with_constant<ceil_div(kSmallRows<P, T>, kWidth<T>)>(
      ceil_div(a.rows, kWidth<T>),
      [&]<int Vectors>() HOTLOOP_INLINE_LAMBDA { return eliminate_small<P, Vectors>(a, pivots); });
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
