// CoMD's advancePosition: r += dt p / m for every atom.
//
// In CoMD's layout a box owns 64 slots and uses the first few; a slot has a species index and an
// xyz triple each of p and r. Only the used slots of r change. The packed form has dense arrays
// and one mass. Neither can fail.
// 6 flops per atom; p is read, and r is read and written.
#pragma once

#include <hotloop/hotloop.h>

#include "core/basics.hpp"

namespace hotloop::kernels {

inline constexpr Index kBoxSlots = HOTLOOP_BOX_SLOTS;

// The ways through the tuned variants. plan.hpp chooses one.
enum class PositionPath { one_species, table_in_register, table, divisions };
inline constexpr const char* kPositionPaths[]{"positions: one species",
                                              "positions: table in register", "positions: table",
                                              "positions: divisions"};

template <class T>
struct Boxes {
  Index count;
  const std::int32_t* atom_counts;
  const std::int32_t* species;
  Index species_count;
  const T* masses;
  const T* p;
  T* r;
};

template <class Variant, class T>
Index advance_position(const Boxes<T>& boxes, T dt);

template <class Variant, class T>
Index advance_position_packed(Index atoms, T mass, T dt, const T* p, T* r);

}  // namespace hotloop::kernels
