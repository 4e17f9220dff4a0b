// Right-looking blocked Cholesky. For each panel:
//
//   [A11    ]      L11 = cholesky(A11)
//   [A21 A22]      L21 = A21 L11^-T,   A22 -= L21 L21^T
//
// The upper triangle is the same algorithm seen through a transposed window.
#include "cholesky/cholesky.hpp"
#include "cholesky/direct.hpp"
#include "cholesky/plan.hpp"
#include "cholesky/tiny.hpp"
#include "cholesky/unblocked.hpp"
#include "core/numa.hpp"
#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "core/trail.hpp"
#include "dense/update.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

template <class T>
struct DirectBuffers : PackedTriangle<T> {
  HOTLOOP_INLINE DirectBuffers(Arena& arena, Index n)
      : PackedTriangle<T>(PackedTriangle<T>::take(arena, n, n)) {}
};

template <class T>
struct BandBuffers {
  BandBuffers(Arena& arena, Index n, Index bands)
      : pipeline(arena, bands), l(PackedTriangle<T>::take(arena, n, n)) {}

  Pipeline pipeline;
  PackedTriangle<T> l;
};

template <class T>
struct BlockedBuffers {
  BlockedBuffers(Arena& arena, Index n, Index width, Index threads)
      : pipeline(arena, ceil_div(n, width)) {
    panels[0] = PackedTriangle<T>::take(arena, n, width);
    // A team factors the next panel while it still updates with this one.
    panels[1] = threads > 1 ? PackedTriangle<T>::take(arena, n, width) : panels[0];
  }

  Pipeline pipeline;
  PackedTriangle<T> panels[2];  // row i of the matrix is row i here
};

// Block j is a block column of L. Its stages are one update by each of panels 0 ... j - 1, then
// its diagonal block's factorization, then the solve below that.
template <class T, Shape S, class AnyWindow>
struct BlockedCholesky {
  AnyWindow a;
  Index n;
  Index width;
  Index threads;
  const Capacities& room;
  const BlockedBuffers<T>& buffers;
  Index* failed_column;

  // Only the blocks of the lower triangle lie together in memory.
  void find_homes() const {
    for (Index j = 0; j < blocks() && threads > 1 && S == Shape::lower; ++j) {
      buffers.pipeline.set_home(j, node_of_address(a.at(n - 1, j * width)));
    }
  }

  void run() const {
    const int node = threads > 1 ? node_of_this_thread() : Pipeline::kAnyNode;
    factor_diagonal(0);
    solve_below(0);
    for (Index k = 0; k + 1 < blocks(); ++k) {
      update_block(k, k + 1);
      // Look-ahead: the next panel is listed among the updates, which keep the others busy.
      if (threads > 1) factor_diagonal(k + 1);
      const Index solve_before = threads > 1 ? (k + 3 + blocks()) / 2 : blocks();
      buffers.pipeline.own_blocks_first(node, [&](Pipeline::IsDue is_due) {
        for (Index j = k + 2; j < blocks(); ++j) {
          if (j == solve_before) solve_below(k + 1);
          if (is_due(j)) update_block(k, j);
        }
      });
      factor_diagonal(k + 1);
      solve_below(k + 1);
    }
  }

  [[nodiscard]] Index blocks() const { return ceil_div(n, width); }
  [[nodiscard]] Range columns(Index j) const { return {j * width, min((j + 1) * width, n)}; }
  [[nodiscard]] PackedTriangle<T> triangle(Index k) const {
    const PackedTriangle<T>& panel = buffers.panels[k % 2];
    return {panel.entries.from(k * width), panel.blocks};
  }

  void factor_diagonal(Index k) const {
    buffers.pipeline.stage(k, k, 1, [&](Index) {
      if (!buffers.pipeline.is_sound(k)) return;
      const Range cols = columns(k);
      // Of panel k - 2's updates, only blocks k - 1 and k read these rows of the buffer.
      const Index failed = factor_direct(shifted(a, cols.begin, cols.begin), cols.size(),
                                         band_rows<T>(cols.size(), room), triangle(k));
      if (failed == 0) return;
      *failed_column = cols.begin + failed;
      buffers.pipeline.break_down_at(k);
    });
  }

  void solve_below(Index k) const {
    const Range rows{columns(k).end, n};
    const Index parts = parts_for<T>(rows, 1, threads);
    buffers.pipeline.stage(k, k + 1, parts, [&](Index part) {
      if (!buffers.pipeline.is_sound(k)) return;
      // Panel k - 2 has this buffer until all its updates are done.
      for (Index j = k + 1; j < blocks(); ++j) buffers.pipeline.await(j, k - 1);
      solve_rows<Diagonal::stored>(shifted(a, 0, k * width), rows.part(part, parts, kTileRows<T>),
                                   width, triangle(k), buffers.panels[k % 2].entries, room);
    });
  }

  void update_block(Index k, Index j) const {
    const Range rows{columns(j).begin, n};
    const Index parts = parts_for<T>(rows, j == k + 1 ? 1 : blocks() - k - 1, threads);
    buffers.pipeline.stage(j, k, parts, [&](Index part) {
      if (!buffers.pipeline.await(k, k + 2)) return;
      const Packed<T> panel = buffers.panels[k % 2].entries;
      const Range own = rows.part(part, parts, kTileRows<T>);
      const Window<T> stored{a.data, a.ld};
      if constexpr (S == Shape::lower)
        update<S>(stored, own, columns(j), panel, panel, width, room);
      if constexpr (S == Shape::upper)
        update<S>(stored, columns(j), own, panel, panel, width, room);
    });
  }
};

template <class T, class AnyWindow>
[[gnu::noinline, gnu::cold]] Index factor_in_place(AnyWindow a, Index n) {
  return cholesky_unblocked(
      n, [a](Index i, Index j) HOTLOOP_INLINE_LAMBDA -> T& { return *a.at(i, j); });
}

template <class T, class AnyWindow>
Index factor_by_bands_on_team(AnyWindow a, Index n, Index height, Index threads) {
  return with_workspace<BandBuffers<T>>(
      [&](const BandBuffers<T>& buffers) {
        Index failed = 0;
        run_on_team(threads, [&](Index, Index) {
          factor_direct_on_team(a, n, height, buffers.l, buffers.pipeline, &failed);
        });
        return failed;
      },
      [&] { return factor_in_place<T>(a, n); }, n, ceil_div(n, height));
}

template <class T, Shape S, class AnyWindow>
Index factor_by_panels(AnyWindow a, Index n, Index width, Index threads, const Capacities& room) {
  return with_workspace<BlockedBuffers<T>>(
      [&](const BlockedBuffers<T>& buffers) {
        Index failed = 0;
        const BlockedCholesky<T, S, AnyWindow> blocked{a,    n,       width,  threads,
                                                       room, buffers, &failed};
        blocked.find_homes();
        run_on_team(threads, [&](Index, Index) { blocked.run(); });
        return failed;
      },
      [&] { return factor_in_place<T>(a, n); }, n, width, threads);
}

template <class T, Shape S, class AnyWindow>
[[gnu::noinline]] Index factor_by_plan(AnyWindow a, Index n) {
  using enum CholeskyPath;
  const Capacities& room = capacities();
  const CholeskyPlan plan = plan_cholesky<T>(n, room, claim_threads(cholesky_threads(n)));
  const auto in_place = [&]() HOTLOOP_INLINE_LAMBDA { return factor_in_place<T>(a, n); };
  note_path(kCholeskyPaths, plan.path);
  switch (plan.path) {
    case one_band:
    case bands:
      return with_workspace<DirectBuffers<T>>(
          [&](const PackedTriangle<T>& l)
              HOTLOOP_INLINE_LAMBDA { return factor_direct(a, n, plan.block, l); },
          in_place, n);
    case bands_on_team:
      return factor_by_bands_on_team<T>(a, n, plan.block, plan.threads);
    case panels:
    case panels_on_team:
      return factor_by_panels<T, S>(a, n, plan.block, plan.threads, room);
    default:
      return in_place();
  }
}

// A tiny matrix is done in the time that asking for caches and threads would take.
template <class T, Shape S, class AnyWindow>
HOTLOOP_INLINE Index factor(AnyWindow a, Index n) {
  if (n == 0) return 0;
  if (!is_tiny(n)) return factor_by_plan<T, S>(a, n);
  note_path(kCholeskyPaths, CholeskyPath::tiny);
  return with_constant<kTuning.cholesky.tiny_order>(
      n, [&]<int N>() HOTLOOP_INLINE_LAMBDA { return factor_tiny<N, T>(a); });
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, class T>
Index cholesky(Triangle triangle, const Matrix<T>& a) {
  using namespace HOTLOOP_ISA;
  return triangle == Triangle::lower
             ? factor<T, Shape::lower>(Window<T>{a.data, a.ld}, a.rows)
             : factor<T, Shape::upper>(TransposedWindow<T>{a.data, a.ld}, a.rows);
}

template Index cholesky<HOTLOOP_ISA::ThisVariant>(Triangle, const Matrix<float>&);
template Index cholesky<HOTLOOP_ISA::ThisVariant>(Triangle, const Matrix<double>&);

}  // namespace hotloop::kernels
