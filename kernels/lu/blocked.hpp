// Right-looking blocked LU, with or without pivoting. For each panel:
//
//   [A11 A12]      P [A11; A21] = [L11; L21] U11
//   [A21 A22]      U12 = L11^-1 (P A12),   A22 -= L21 U12
#pragma once

#include "core/numa.hpp"
#include "core/pipeline.hpp"
#include "dense/update.hpp"
#include "lu/plan.hpp"
#include "lu/tall.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct EliminationBuffers {
  EliminationBuffers(Arena& arena, Index rows, Index cols, Index width, Index threads)
      : pipeline(arena, ceil_div(cols, width)),
        tall(arena, width, threads),
        u_transposed(Packed<T>::take(arena, threads > 1 ? cols : width, width)) {
    panels[0] = PackedTriangle<T>::take(arena, rows, width);
    // A team factors the next panel while it still updates with this one.
    panels[1] = threads > 1 ? PackedTriangle<T>::take(arena, rows, width) : panels[0];
  }

  Pipeline pipeline;
  TallBuffers<T> tall;
  Packed<T> u_transposed;       // U12: a place for each block, or one that a lone thread reuses
  PackedTriangle<T> panels[2];  // a panel's top row is row 0 here
};

// Block j is a block column. Its stages are a solve and an update by each of panels 0 ... j - 1,
// then its own factorization, then the swaps of the later panels.
template <class T>
struct BlockedElimination {
  Matrix<T> a;
  std::int32_t* pivots;  // null, for no pivoting
  Index width;
  Index threads;
  const Capacities& room;
  const EliminationBuffers<T>& buffers;
  Index* first_zero;

  void find_homes() const {
    for (Index j = 0; j < blocks() && threads > 1; ++j) {
      buffers.pipeline.set_home(j, node_of_address(a.at(a.rows - 1, j * width)));
    }
  }

  void run() const {
    const int node = threads > 1 ? node_of_this_thread() : Pipeline::kAnyNode;
    factor(0);
    for (Index k = 0; k + 1 < blocks(); ++k) {
      solve(k, k + 1, 1);
      update_block(k, k + 1, 1);
      // Look-ahead: a crew factors the next panel while the others update the rest.
      if (threads > 1) factor(k + 1);
      buffers.pipeline.own_blocks_first(node, [&](Pipeline::IsDue is_due) {
        apply_panel(k, {k + 2, blocks()}, is_due);
      });
      factor(k + 1);
    }
    if (pivots == nullptr) return;
    buffers.pipeline.own_blocks_first(node, [&](Pipeline::IsDue is_due) {
      for (Index j = 0; j + 1 < blocks(); ++j) {
        if (is_due(j)) apply_later_swaps(j);
      }
    });
  }

  [[nodiscard]] Index blocks() const { return ceil_div(a.cols, width); }
  [[nodiscard]] Range columns(Index j) const { return {j * width, min((j + 1) * width, a.cols)}; }
  [[nodiscard]] Packed<T> packed_u(Index j) const {
    return buffers.u_transposed.from(threads > 1 ? j * width : 0);
  }

  void factor(Index k) const {
    const Index top = k * width;
    const Index seats = panel_seats(a.rows - top, a.cols - top, width, threads, k == 0);
    buffers.pipeline.stage(k, 2 * k, seats, [&](Index seat) {
      buffers.tall.crew.work(k, seat, seats, [&] {
        if (buffers.pipeline.is_sound(k)) lead_panel(k, seats);
      });
    });
  }

  void lead_panel(Index k, Index seats) const {
    const Index top = k * width;
    const Matrix<T> panel = a.block({top, a.rows}, columns(k));
    const TallElimination<T> tall{panel, pivots == nullptr ? nullptr : pivots + top, seats,
                                  buffers.tall, room};
    const Index zero = tall.factor({0, panel.cols});
    for (Index i = top; i < columns(k).end && pivots != nullptr; ++i) {
      pivots[i] += static_cast<std::int32_t>(top);
    }
    if (zero != 0 && *first_zero == 0) {
      *first_zero = top + zero;
      if (pivots == nullptr) buffers.pipeline.break_down_at(k);
    }
    if (k + 1 == blocks()) return;
    // Panel k - 2 has this buffer until all its updates are done.
    for (Index j = k + 1; j < blocks(); ++j) buffers.pipeline.await(j, 2 * (k - 1));
    tall.share_rows_from(
        0, [&](Index, Range rows) { pack_lower(panel, rows, buffers.panels[k % 2]); });
  }

  // Takes a block for each thread at a time: enough that no thread waits for a solve, and few
  // enough that the update finds them in cache.
  void apply_panel(Index k, Range targets, Pipeline::IsDue is_due) const {
    for (Index first = targets.begin; first < targets.end; first += threads) {
      const Range some{first, min(first + threads, targets.end)};
      for (Index j = some.begin; j < some.end; ++j) {
        if (is_due(j)) solve(k, j, some.size());
      }
      for (Index j = some.begin; j < some.end; ++j) {
        if (is_due(j)) update_block(k, j, targets.size());
      }
    }
  }

  void solve(Index k, Index j, Index peers) const {
    const Range cols{0, columns(j).size()};
    const Index parts = clamp(threads / peers, 1, ceil_div(cols.size(), kTileRows<T>));
    buffers.pipeline.stage(j, 2 * k, parts, [&](Index part) {
      if (!buffers.pipeline.await(k, 2 * k + 1)) return;
      const Matrix<T> block = a.columns(columns(j));
      const Range own = cols.part(part, parts, kTileRows<T>);
      for (Index col = own.begin; col < own.end; col += kTileRows<T>) {
        const Range strip{col, min(col + kTileRows<T>, own.end)};
        if (pivots != nullptr) swap_rows(block.columns(strip), pivots, columns(k));
        // Swaps are bound by cache misses, and touch most lines of their columns.
        Sweep<T> next(block.block({k * width, a.rows}, {strip.end, strip.end + kTileRows<T>}));
        solve_strip<Diagonal::unit>(TransposedWindow<T>{block.at(k * width, 0), a.ld}, strip, width,
                                    buffers.panels[k % 2], packed_u(j), FetchBlock<T>{&next});
      }
    });
  }

  void update_block(Index k, Index j, Index peers) const {
    const Range rows{width, a.rows - k * width};
    const Index parts = parts_for<T>(rows, peers, threads);
    buffers.pipeline.stage(j, 2 * k + 1, parts, [&](Index part) {
      if (!buffers.pipeline.is_sound(k)) return;
      update<Shape::full>(Window<T>{a.at(k * width, j * width), a.ld},
                          rows.part(part, parts, kTileRows<T>), {0, columns(j).size()},
                          buffers.panels[k % 2].entries, packed_u(j), width, room);
    });
  }

  // Left until the end, so that each column of L passes through the cache once.
  void apply_later_swaps(Index j) const {
    const Index parts = ceil_div(threads, blocks() - 1);
    buffers.pipeline.stage(j, 2 * j + 1, parts, [&](Index part) {
      buffers.pipeline.await(blocks() - 1, 2 * blocks() - 1);
      swap_rows(a.columns(columns(j).part(part, parts, kTileColumns)), pivots,
                {columns(j).end, a.cols});
    });
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
