// The original is bound by its division per atom. Here dt / m is divided once per species, and a
// box's triples are one flat array.
#include "advance_position/advance_position.hpp"
#include "advance_position/plan.hpp"
#include "core/team.hpp"
#include "core/trail.hpp"
#include "core/workspace.hpp"
#include "isa.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

template <class T, int kCount>
HOTLOOP_INLINE void move_vectors(const Vec<T> (&scales)[kCount], const T* p, const T* r,
                                 Vec<T> (&moved)[kCount]) {
  HOTLOOP_UNROLL
  for (Index v = 0; v < kCount; ++v) {
    const Index i = v * Vec<T>::kWidth;
    moved[v] = multiply_add(scales[v], Vec<T>::load(p + i), Vec<T>::load(r + i));
  }
}

template <class T, int kCount>
HOTLOOP_INLINE void store_vectors(const Vec<T> (&moved)[kCount], T* r) {
  HOTLOOP_UNROLL
  for (Index v = 0; v < kCount; ++v) moved[v].store(r + v * Vec<T>::kWidth);
}

// All of p is loaded before any of r is stored. Consecutive allocations can put r a cache line
// ahead of p within a page, and then the processor may hold each load up for the store before it.
template <class T, int kCount>
HOTLOOP_INLINE void advance_vectors(const Vec<T> (&scales)[kCount], const T* p, T* r) {
  Vec<T> moved[kCount];
  move_vectors(scales, p, r, moved);
  store_vectors(moved, r);
}

// For the end of a box. The lanes from `count` on are stored back as they were.
template <class T>
HOTLOOP_INLINE void advance_lanes(Vec<T> scale, const T* p, T* r, Index count) {
  const Range lanes{0, count};
  const Vec<T> old = Vec<T>::load(r);
  old.with(lanes, multiply_add(scale, Vec<T>::load(p, lanes), old)).store(r);
}

// Boxes are under a third full, and the hardware's prefetchers lose their way in the gaps. This
// takes a usual box's atoms, since a loop over this one's would end on a mispredicted branch.
template <class T>
HOTLOOP_INLINE void prefetch_box(const Boxes<T>& boxes, Index box) {
  const Index first = 3 * kBoxSlots * box;
  HOTLOOP_UNROLL
  for (Index i = 0; i < 3 * kTuning.positions.prefetch_atoms; i += kCacheLine / kBytes<T>) {
    __builtin_prefetch(boxes.p + first + i);
    __builtin_prefetch(boxes.r + first + i);
  }
}

inline constexpr Index kPrefetchBoxes = kTuning.positions.prefetch_boxes;

// One thread's boxes.
struct Share : Range {
  Index prefetch_end;
};

// Inline, since a call passes `own` through memory, and its load then stalls behind the stores.
template <class T>
HOTLOOP_INLINE void advance_one_species(Boxes<T> boxes, Share own, T dt) {
  constexpr Index kWidth = Vec<T>::kWidth;
  const Vec<T> scale = Vec<T>::broadcast(dt / boxes.masses[0]);
  for (Index box = own.begin; box < own.end; ++box) {
    if (box < own.prefetch_end) prefetch_box(boxes, box + kPrefetchBoxes);
    const T* p = boxes.p + 3 * kBoxSlots * box;
    T* r = boxes.r + 3 * kBoxSlots * box;
    const Index values = Index{3} * boxes.atom_counts[box];
    const Index last = values - 3 * kWidth;
    if (last < 0) {
      for (Index i = 0; i < values; i += kWidth)
        advance_lanes(scale, p + i, r + i, min(values - i, kWidth));
      continue;
    }
    // The last vectors may overlap those before them, so they are computed first and stored last.
    Vec<T> moved[3];
    move_vectors({scale, scale, scale}, p + last, r + last, moved);
    for (Index i = 0; i < last; i += 3 * kWidth)
      advance_vectors({scale, scale, scale}, p + i, r + i);
    store_vectors(moved, r + last);
  }
}

// A vector of atoms' scales, each repeated three times, covers three vectors of coordinates.
template <class T, class ScalesOf>
HOTLOOP_INLINE void advance_by_scales(Boxes<T> boxes, Share own, const ScalesOf& scales_of) {
  constexpr Index kWidth = Vec<T>::kWidth;
  for (Index box = own.begin; box < own.end; ++box) {
    if (box < own.prefetch_end) {
      prefetch_box(boxes, box + kPrefetchBoxes);
      __builtin_prefetch(boxes.species + kBoxSlots * (box + kPrefetchBoxes));
      __builtin_prefetch(boxes.species + kBoxSlots * (box + kPrefetchBoxes) + 16);
    }
    const Index end = kBoxSlots * box + boxes.atom_counts[box];
    for (Index slot = kBoxSlots * box; slot < end; slot += kWidth) {
      const Vec<T> scale = scales_of(boxes.species + slot);
      if (slot + kWidth <= end) {
        advance_vectors({scale.tripled(0), scale.tripled(1), scale.tripled(2)}, boxes.p + 3 * slot,
                        boxes.r + 3 * slot);
        continue;
      }
      HOTLOOP_UNROLL
      for (int part = 0; part < 3; ++part) {
        const Index i = 3 * slot + part * kWidth;
        if (i + kWidth <= 3 * end) {
          advance_vectors({scale.tripled(part)}, boxes.p + i, boxes.r + i);
        } else if (i < 3 * end) {
          advance_lanes(scale.tripled(part), boxes.p + i, boxes.r + i, 3 * end - i);
        }
      }
    }
  }
}

template <class T>
void advance_mixed_species(Boxes<T> boxes, Share own, const T* scales, PositionPath path) {
  const auto unknown = static_cast<std::uint32_t>(boxes.species_count);
  if (path == PositionPath::table_in_register) {
    const Vec<T> table = Vec<T>::load(scales, {0, unknown + 1});
    return advance_by_scales(boxes, own, [&](const std::int32_t* species) HOTLOOP_INLINE_LAMBDA {
      return table.lookup(species, unknown);
    });
  }
  advance_by_scales(boxes, own, [&](const std::int32_t* species) HOTLOOP_INLINE_LAMBDA {
    return Vec<T>::generate([&](int lane) HOTLOOP_INLINE_LAMBDA {
      const auto index = static_cast<std::uint32_t>(species[lane]);
      return scales[index < unknown ? index : unknown];
    });
  });
}

// For want of a table, this divides for each atom.
template <class T>
[[gnu::noinline]] void advance_without_table(Boxes<T> boxes, Share own, T dt) {
  advance_by_scales(boxes, own, [&](const std::int32_t* species) HOTLOOP_INLINE_LAMBDA {
    return Vec<T>::generate([&](int lane) HOTLOOP_INLINE_LAMBDA {
      const Index index = species[lane];
      return Range{0, boxes.species_count}.contains(index) ? dt / boxes.masses[index] : kNaN<T>;
    });
  });
}

template <class T>
struct ScaleTable {
  HOTLOOP_INLINE ScaleTable(Arena& arena, Index species) : scales(arena.take<T>(species + 1)) {}
  T* scales;  // dt / m of each species, then NaN for any other index
};

template <class Work>
HOTLOOP_INLINE Index share_boxes(Index count, const PositionPlan& plan, const Work& work) {
  run_on_team(plan.threads, [&](Index rank, Index size) {
    const Range own = Range{0, count}.part(rank, size, 1);
    work(Share{own, plan.prefetches ? own.end - kPrefetchBoxes : own.begin});
  });
  return 0;
}

template <class T>
void advance_dense(Range own, T scale, const T* p, T* r) {
  constexpr Index kWidth = Vec<T>::kWidth;
  const Vec<T> scales = Vec<T>::broadcast(scale);
  Index i = own.begin;
  for (; i + 4 * kWidth <= own.end; i += 4 * kWidth) {
    advance_vectors({scales, scales, scales, scales}, p + i, r + i);
  }
  for (; i < own.end; i += kWidth) {
    const Range lanes{0, min(kWidth, own.end - i)};
    multiply_add(scales, Vec<T>::load(p + i, lanes), Vec<T>::load(r + i, lanes))
        .store(r + i, lanes);
  }
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, class T>
Index advance_position(const Boxes<T>& boxes, T dt) {
  using namespace HOTLOOP_ISA;
  const PositionPlan plan = plan_positions<T>(boxes.count, boxes.species_count, capacities(),
                                              claim_threads(box_threads(boxes.count)));
  note_path(kPositionPaths, plan.path);
  if (plan.path == PositionPath::one_species) {
    return share_boxes(boxes.count, plan, [&](Share own) { advance_one_species(boxes, own, dt); });
  }
  const auto by_divisions = [&] {
    return share_boxes(boxes.count, plan,
                       [&](Share own) { advance_without_table(boxes, own, dt); });
  };
  if (plan.path == PositionPath::divisions) return by_divisions();
  return with_workspace<ScaleTable<T>>(
      [&](ScaleTable<T> table) {
        for (Index s = 0; s < boxes.species_count; ++s) table.scales[s] = dt / boxes.masses[s];
        table.scales[boxes.species_count] = kNaN<T>;
        return share_boxes(boxes.count, plan, [&](Share own) {
          advance_mixed_species(boxes, own, table.scales, plan.path);
        });
      },
      by_divisions, boxes.species_count);
}

template <class Variant, class T>
Index advance_position_packed(Index atoms, T mass, T dt, const T* p, T* r) {
  const Range all{0, 3 * atoms};
  run_on_team(claim_threads(HOTLOOP_ISA::packed_threads<T>(atoms)), [&](Index rank, Index size) {
    HOTLOOP_ISA::advance_dense(size == 1 ? all : all.part(rank, size, kCacheLine), dt / mass, p, r);
  });
  return 0;
}

template Index advance_position<HOTLOOP_ISA::ThisVariant>(const Boxes<float>&, float);
template Index advance_position<HOTLOOP_ISA::ThisVariant>(const Boxes<double>&, double);
template Index advance_position_packed<HOTLOOP_ISA::ThisVariant>(Index, float, float, const float*,
                                                                 float*);
template Index advance_position_packed<HOTLOOP_ISA::ThisVariant>(Index, double, double,
                                                                 const double*, double*);

}  // namespace hotloop::kernels
