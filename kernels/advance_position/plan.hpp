// Which path a step of the positions takes. Nothing here looks at the machine.
#pragma once

#include "advance_position/advance_position.hpp"
#include "core/capacities.hpp"
#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

struct PositionPlan {
  PositionPath path;
  Index threads;
  bool prefetches;
};

HOTLOOP_INLINE Index box_threads(Index boxes) { return boxes / kTuning.positions.boxes_per_thread; }

template <class T>
HOTLOOP_INLINE Index packed_threads(Index atoms) {
  return 3 * atoms * kBytes<T> / kTuning.positions.packed_bytes_per_thread;
}

// `threads` is how many of box_threads(boxes) there are, and at least 1.
template <class T>
HOTLOOP_INLINE PositionPlan plan_positions(Index boxes, Index species, const Capacities& room,
                                           Index threads) {
  using enum PositionPath;
  // Prefetching only costs time where a thread's boxes stay in L2 from one step to the next.
  const bool prefetches = boxes * 6 * kBoxSlots * kBytes<T> > threads * room.level2;
  if (species == 1) return {one_species, threads, prefetches};
  // A table has an entry more than there are species. One that fits a register takes one shuffle,
  // in place of two loads per atom.
  if (species < Vec<T>::kWidth) return {table_in_register, threads, prefetches};
  return {(species + 1) * kBytes<T> <= room.workspace ? table : divisions, threads, prefetches};
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
