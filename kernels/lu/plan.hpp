// Which path an elimination takes. Nothing here looks at the machine.
#pragma once

#include "dense/blocking.hpp"
#include "lu/lu.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

enum class Pivoting { none, partial };

struct LuPlan {
  LuPath path;
  Index threads = 1;
  Index block = 0;  // the columns of a strip, or of a panel
};

template <Pivoting P, class T>
inline constexpr Index kSmallRows = P == Pivoting::partial
                                        ? kTuning.lu.small_rows.of<T>()
                                        : kTuning.lu.small_rows_without_pivoting.of<T>();

template <class T>
HOTLOOP_INLINE bool is_tall(Index rows, Index cols) {
  return cols <= kTuning.lu.tall_columns && rows >= kTuning.lu.tall_vectors * kWidth<T> + 2 * cols;
}

template <class T>
HOTLOOP_INLINE Index lu_threads(Index rows, Index cols) {
  const Index seats = rows * cols / kTuning.lu.entries_per_seat;
  return is_tall<T>(rows, cols) ? seats : max(seats, cols * cols / kTuning.lu.entries_per_thread);
}

// How many threads factor a panel, with `cols` columns left from its first on. The others have the
// last panel's updates to do, if there is one.
HOTLOOP_INLINE Index panel_seats(Index rows, Index cols, Index width, Index threads,
                                 bool is_first) {
  const Index share =
      is_first ? threads : ceil_div(kTuning.lu.panel_slowness * threads * width, cols);
  return clamp(min(share, rows * width / kTuning.lu.entries_per_seat), 1, threads);
}

// Strips save passes over a panel, which are cheap while it is small.
template <class T>
HOTLOOP_INLINE Index strip_columns(Index rows, Index cols, const Capacities& room) {
  static_assert(kTuning.lu.strip_columns % kTileRows<T> == 0);
  return rows * cols * kBytes<T> <= room.level2 / 4 ? cols : kTuning.lu.strip_columns;
}

// `threads` is how many of lu_threads there are, and at least 1.
template <Pivoting P, class T>
HOTLOOP_INLINE LuPlan plan_lu(Index rows, Index cols, const Capacities& room, Index threads) {
  using enum LuPath;
  if (rows <= kSmallRows<P, T>) return {small};

  if (is_tall<T>(rows, cols)) return {threads == 1 ? tall : tall_on_team, threads};

  if (threads == 1 && (rows <= kTuning.lu.one_panel_rows ||
                       rows * (cols + kTileColumns) * kBytes<T> <= room.level2)) {
    const Index columns = strip_columns<T>(rows, cols, room);
    return {columns >= cols ? one_strip : strips, 1, columns};
  }

  const Index packed_rows = (threads > 1 ? 2 * rows + cols : rows) + 2 * deepest_product<T>(room);
  const Index width = panel_width<T>(cols, packed_rows, kTileColumns, room, threads);
  // Only a matrix of some 300,000 rows or more leaves no room for a packed panel.
  if (width == 0) return {unblocked};
  return {threads == 1 ? panels : panels_on_team, threads, width};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
