// Small matrices are factored in groups. Any that a group's kernel cannot do, such as one that
// breaks down, is left to the single kernel.
#include "batch/cholesky_lanes.hpp"
#include "batch/lu_lanes.hpp"
#include "batch/one_by_one.hpp"
#include "batch/plan.hpp"
#include "batch/solve_lanes.hpp"
#include "cholesky/cholesky.hpp"
#include "core/trail.hpp"
#include "core/workspace.hpp"
#include "lu/lu.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

constexpr Index kLeftOver = -1;  // as a status

enum class Part { lower, upper, all };

template <class T>
struct Job {
  const Batch<T>& batch;
  Part part;
  std::int32_t* pivots;  // null for Cholesky
  GroupKernel<T> kernel;
};

// One thread's.
template <class T>
struct Scratch {
  Scratch(Arena& arena, Index n)
      : copy(arena.take<LaneRow<T>>(n)),
        matrices(arena.take<T>(n * n * Vec<T>::kWidth)),
        pivots(arena.take<std::int32_t>(n * Vec<T>::kWidth)) {}

  LaneRow<T>* copy;
  T* matrices;
  std::int32_t* pivots;
};

template <class T>
struct TeamScratch {
  TeamScratch(Arena& arena, Index n, Index threads) {
    Arena measure(nullptr);
    [[maybe_unused]] const Scratch<T> measured(measure, n);
    bytes_each = measure.used();
    first = arena.take<std::byte>(threads * bytes_each);
    has_left_over = arena.take<bool>(threads);
  }

  std::byte* first;
  Index bytes_each;
  bool* has_left_over;
};

template <class T>
void copy_part(Part part, const Matrix<T>& from, const Matrix<T>& to) {
  for (Index j = 0; j < from.cols; ++j) {
    const Index end = part == Part::upper ? j + 1 : from.rows;
    for (Index i = part == Part::lower ? j : 0; i < end; ++i) to(i, j) = from(i, j);
  }
}

// Factors only these lanes of the group that begins at `first`, in a copy whose other lanes hold
// the identity. So they get the same bits as in a whole group. Returns those that it has done.
template <class T>
[[gnu::noinline]] unsigned factor_some(const Job<T>& job, Index first, unsigned lanes,
                                       const Scratch<T>& scratch) {
  const Index n = job.batch.n;
  const Batch<T> copies{n, scratch.matrices, n, n * n, Vec<T>::kWidth, nullptr};
  while (lanes != 0) {
    for (int lane = 0; lane < Vec<T>::kWidth; ++lane) {
      const Matrix<T> copy = copies[lane];
      for (Index i = 0; i < n * n; ++i) copy.data[i] = 0;
      for (Index i = 0; i < n; ++i) copy(i, i) = 1;
      if ((lanes >> lane & 1) != 0) copy_part(job.part, job.batch[first + lane], copy);
    }
    const unsigned sound = job.kernel({copies.data, n, n, n * n, scratch.pivots, scratch.copy});
    if (sound == kAllLanes<T>) break;
    lanes = (lanes & ~sound) != 0 ? lanes & sound : 0;
  }
  for (int lane = 0; lane < Vec<T>::kWidth; ++lane) {
    if ((lanes >> lane & 1) == 0) continue;
    copy_part(job.part, copies[lane], job.batch[first + lane]);
    for (Index i = 0; i < n && job.pivots != nullptr; ++i) {
      job.pivots[(first + lane) * n + i] = scratch.pivots[lane * n + i];
    }
  }
  return lanes;
}

// Returns whether any is left over.
template <class T>
bool factor_groups(const Job<T>& job, Range own, const Scratch<T>& scratch) {
  constexpr int kWidth = Vec<T>::kWidth;
  const Batch<T> batch = job.batch;
  Group<T> group{nullptr, batch.n, batch.ld, batch.stride, nullptr, scratch.copy};
  bool has_left_over = false;
  for (Index first = own.begin; first < own.end; first += kWidth) {
    const Index count = min(own.end - first, kWidth);
    group.data = batch[first].data;
    if (job.pivots != nullptr) group.pivots = job.pivots + first * batch.n;
    unsigned done = count == kWidth ? job.kernel(group) : (1U << count) - 1;
    if (done == kAllLanes<T>) [[likely]] {
      for (int lane = 0; lane < kWidth; ++lane) batch.statuses[first + lane] = 0;
      continue;
    }
    done = factor_some(job, first, done, scratch);
    for (int lane = 0; lane < count; ++lane) {
      batch.statuses[first + lane] = (done >> lane & 1) != 0 ? 0 : kLeftOver;
    }
    has_left_over |= done != (1U << count) - 1;
  }
  return has_left_over;
}

template <class T, class Single>
HOTLOOP_INLINE Index factor_batch(const Job<T>& job, BatchPath path, const Single& single) {
  enum Done { none, some, all };
  const Batch<T>& batch = job.batch;
  const Index wanted = batch_threads(batch.n, batch.count);
  const auto in_groups = [&](Index threads) HOTLOOP_INLINE_LAMBDA {
    return with_workspace<TeamScratch<T>>(
        [&](const TeamScratch<T>& team) {
          for (Index rank = 0; rank < threads; ++rank) team.has_left_over[rank] = false;
          run_on_team(threads, [&](Index rank, Index size) {
            Arena arena(team.first + rank * team.bytes_each);
            const Range own = Range{0, batch.count}.part(rank, size, Vec<T>::kWidth);
            team.has_left_over[rank] = factor_groups(job, own, Scratch<T>(arena, batch.n));
          });
          for (Index rank = 0; rank < threads; ++rank) {
            if (team.has_left_over[rank]) return some;
          }
          return all;
        },
        [] { return none; }, batch.n, threads);
  };
  note_path(kBatchPaths, path);
  const Index done = path == BatchPath::one_by_one ? Index{none} : in_groups(claim_threads(wanted));
  if (done == all) return 0;
  return one_by_one(batch, claim_threads(wanted), [&](Index k) {
    return done == some && batch.statuses[k] != kLeftOver ? 0 : single(k);
  });
}

template <class T, Triangle Stored, int N = kTuning.batches.unrolled_cholesky>
HOTLOOP_INLINE GroupKernel<T> cholesky_kernel(Index n) {
  if constexpr (N == 0) return cholesky_tiled<T, Stored>;
  if constexpr (N > 0)
    return n == N ? cholesky_unrolled<T, Stored, N> : cholesky_kernel<T, Stored, N - 1>(n);
}

template <class T, int N = kTuning.batches.unrolled_lu>
HOTLOOP_INLINE GroupKernel<T> lu_kernel(Index n) {
  if constexpr (N == 0) return lu_tiled<T>;
  if constexpr (N > 0) return n == N ? lu_unrolled<T, N> : lu_kernel<T, N - 1>(n);
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, class T>
Index cholesky_batch(Triangle triangle, const Batch<T>& batch) {
  using namespace HOTLOOP_ISA;
  constexpr Tuning::Batches kOwn = kTuning.batches;
  const Job<T> job =
      triangle == Triangle::lower
          ? Job<T>{batch, Part::lower, nullptr, cholesky_kernel<T, Triangle::lower>(batch.n)}
          : Job<T>{batch, Part::upper, nullptr, cholesky_kernel<T, Triangle::upper>(batch.n)};
  return factor_batch(job, plan_batch(batch.n, kOwn.unrolled_cholesky, kOwn.cholesky_order.of<T>()),
                      [&](Index k) { return cholesky<Variant>(triangle, batch[k]); });
}

template <class Variant, class T>
Index lu_batch(const Batch<T>& batch, std::int32_t* pivots) {
  using namespace HOTLOOP_ISA;
  constexpr Tuning::Batches kOwn = kTuning.batches;
  return factor_batch(Job<T>{batch, Part::all, pivots, lu_kernel<T>(batch.n)},
                      plan_batch(batch.n, kOwn.unrolled_lu, kOwn.lu_order.of<T>()),
                      [&](Index k) { return lu<Variant>(batch[k], pivots + k * batch.n); });
}

template <class Variant, class T>
Index solve_batch_in_lanes(const Solve& how, const Batch<const T>& batch, const Sides<T>& sides) {
  using namespace HOTLOOP_ISA;
  const BatchPath path = plan_solves<T>(batch.n, sides.first.cols);
  note_path(kBatchPaths, path);
  if (path != BatchPath::solve_in_lanes) return kNotSolved;
  run_on_team(claim_threads(batch_threads_for_solves(batch, sides)), [&](Index rank, Index size) {
    solve_groups(how, batch, sides, Range{0, batch.count}.part(rank, size, Vec<T>::kWidth));
  });
  return count_breakdowns(batch);
}

template Index solve_batch_in_lanes<HOTLOOP_ISA::ThisVariant>(const Solve&,
                                                              const Batch<const float>&,
                                                              const Sides<float>&);
template Index solve_batch_in_lanes<HOTLOOP_ISA::ThisVariant>(const Solve&,
                                                              const Batch<const double>&,
                                                              const Sides<double>&);
template Index cholesky_batch<HOTLOOP_ISA::ThisVariant>(Triangle, const Batch<float>&);
template Index cholesky_batch<HOTLOOP_ISA::ThisVariant>(Triangle, const Batch<double>&);
template Index lu_batch<HOTLOOP_ISA::ThisVariant>(const Batch<float>&, std::int32_t*);
template Index lu_batch<HOTLOOP_ISA::ThisVariant>(const Batch<double>&, std::int32_t*);

}  // namespace hotloop::kernels
