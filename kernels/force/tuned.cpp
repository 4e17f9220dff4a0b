// Each pair is met once, from a list that is kept until some atom has moved half the skin.
#include "core/floating_point.hpp"
#include "force/embedded_atom.hpp"
#include "force/lennard_jones.hpp"
#include "force/neighbours.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

// False if memory has run out.
template <class T>
bool prepare_eam(Neighbours<T>& kept, const hotloop_eam& eam, Index atoms) {
  for (Index tile = 0; tile < kept.slots.grid.tiles(); ++tile) {
    if (!kept.tiles[tile].slopes.reserve(2 * kept.tiles[tile].list.pair_count)) return false;
  }
  if (!kept.densities.reserve(atoms)) return false;

  const Index count = eam.distances;
  const std::size_t bytes = count * sizeof(double);
  if (kept.table_entries == count && __builtin_memcmp(&kept.tables[0], eam.density, bytes) == 0 &&
      __builtin_memcmp(&kept.tables[count], eam.pair, bytes) == 0) {
    return true;
  }
  kept.table_entries = 0;
  if (!kept.tables.reserve(2 * count)) return false;
  if (!kept.intervals.reserve((count + 2) * kIntervalFields)) return false;
  __builtin_memcpy(&kept.tables[0], eam.density, bytes);
  __builtin_memcpy(&kept.tables[count], eam.pair, bytes);
  store_intervals(eam, kept.intervals.data);
  kept.table_entries = count;
  return true;
}

template <class T>
void collect_densities(const Neighbours<T>& kept, Index x, Index y) {
  const Slots<T>& slots = kept.slots;
  slots.grid.for_each_image_slot(x, y, [&](Index slot, Index image, const double*) {
    slots.record(slot)[kDensityField] += slots.record(image)[kDensityField];
  });
  const Range own = slots.grid.real_slots(x, y);
  for (Index slot = own.begin; slot < own.end; ++slot) {
    kept.densities[slots.atoms[slot]] = slots.record(slot)[kDensityField];
  }
}

template <class T>
void embed(const Neighbours<T>& kept, const Table embedding, Index owned, Index x, Index y) {
  const Slots<T>& slots = kept.slots;
  const Range own = slots.grid.real_slots(x, y);
  double energy = 0;
  for (Index slot = own.begin; slot < own.end; ++slot) {
    const Table::Reading reading = embedding.at(kept.densities[slots.atoms[slot]]);
    slots.record(slot)[kSlopeField] = static_cast<T>(reading.slope);
    energy += slots.atoms[slot] < owned ? reading.value : 0;
  }
  kept.energies[x * slots.grid.edge(1) + y] += energy;
  slots.grid.for_each_image_slot(x, y, [&](Index slot, Index image, const double*) {
    slots.record(image)[kSlopeField] = slots.record(slot)[kSlopeField];
  });
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, class T>
Index force_lj(const ForceCall<T>& call, const hotloop_lj& potential,
               hotloop_neighbours& neighbours) {
  using namespace HOTLOOP_ISA;
  Neighbours<T>* kept = Neighbours<T>::in(neighbours);
  if (kept == nullptr) return HOTLOOP_ERROR_MEMORY;
  if (const Index status = kept->update(call, potential.cutoff, neighbours.skin)) return status;

  const auto add_forces = call.energy != nullptr ? add_lj_forces<true, T> : add_lj_forces<false, T>;
  sweep_tiles(kept->slots.grid, kept->threads, [&](Index tile) {
    kept->energies[tile] = add_forces(kept->slots.record(0), kept->tiles[tile].list, potential);
  });
  kept->finish(call);
  return 0;
}

template <class Variant, class T>
Index force_eam(const ForceCall<T>& call, const hotloop_eam& potential,
                hotloop_neighbours& neighbours) {
  using namespace HOTLOOP_ISA;
  Neighbours<T>* kept = Neighbours<T>::in(neighbours);
  if (kept == nullptr) return HOTLOOP_ERROR_MEMORY;
  if (const Index status = kept->update(call, potential.cutoff, neighbours.skin)) return status;
  if (!prepare_eam(*kept, potential, call.atoms())) return HOTLOOP_ERROR_MEMORY;
  const Grid& grid = kept->slots.grid;
  T* const records = kept->slots.record(0);

  const auto first_pass = call.energy != nullptr ? add_densities<true, T> : add_densities<false, T>;
  sweep_tiles(grid, kept->threads, [&](Index tile) {
    kept->energies[tile] = first_pass(records, kept->tiles[tile].list, potential,
                                      kept->intervals.data, kept->tiles[tile].slopes.data);
  });
  sweep_rows(grid, kept->threads, [&](Index x, Index y) { collect_densities(*kept, x, y); });
  if (potential.complete_densities != nullptr) {
    const HostsMode hosts;
    potential.complete_densities(potential.context, kept->densities.data);
  }
  const Table embedding{potential.embedding, potential.densities, 1 / potential.density_spacing};
  sweep_rows(grid, kept->threads,
             [&](Index x, Index y) { embed(*kept, embedding, call.domain.owned, x, y); });
  sweep_tiles(grid, kept->threads, [&](Index tile) {
    add_eam_forces(records, kept->tiles[tile].list, kept->tiles[tile].slopes.data);
  });
  kept->finish(call);
  return 0;
}

template Index force_lj<HOTLOOP_ISA::ThisVariant>(const ForceCall<float>&, const hotloop_lj&,
                                                  hotloop_neighbours&);
template Index force_lj<HOTLOOP_ISA::ThisVariant>(const ForceCall<double>&, const hotloop_lj&,
                                                  hotloop_neighbours&);
template Index force_eam<HOTLOOP_ISA::ThisVariant>(const ForceCall<float>&, const hotloop_eam&,
                                                   hotloop_neighbours&);
template Index force_eam<HOTLOOP_ISA::ThisVariant>(const ForceCall<double>&, const hotloop_eam&,
                                                   hotloop_neighbours&);

}  // namespace hotloop::kernels
