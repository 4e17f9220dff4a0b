#pragma once

#include "advance_position/advance_position.hpp"
#include "core/arguments.hpp"

namespace hotloop::kernels {

// With no early exit, so that it vectorizes.
inline bool are_atom_counts(const std::int32_t* counts, Index boxes) {
  if (!is_array(counts, boxes)) return false;
  std::uint32_t signs = 0;
  for (Index box = 0; box < boxes; ++box) {
    const auto count = static_cast<std::uint32_t>(counts[box]);
    signs |= count | (std::uint32_t{kBoxSlots} - count);
  }
  return signs <= INT32_MAX;
}

template <class T>
Index invalid_for_boxes(const Boxes<T>& boxes,
                        decltype(are_atom_counts)* are_counts = are_atom_counts) {
  return first_invalid(boxes.count >= 0, are_counts(boxes.atom_counts, boxes.count),
                       is_array(boxes.species, boxes.count),
                       boxes.species_count >= 1 && boxes.species_count <= INT32_MAX,
                       boxes.masses != nullptr, /*dt*/ true, is_array(boxes.p, boxes.count),
                       is_array(boxes.r, boxes.count));
}

inline Index invalid_for_packed(Index atoms, const void* p, const void* r) {
  return first_invalid(atoms >= 0, /*mass*/ true, /*dt*/ true, is_array(p, atoms),
                       is_array(r, atoms));
}

}  // namespace hotloop::kernels
