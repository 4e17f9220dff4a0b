// The loops of CoMD's OpenMP version: box, neighbouring box, atom, neighbouring atom. Each pair is
// met from both ends, so that a thread writes only to its own boxes.
#include "core/floating_point.hpp"
#include "core/parallel_for.hpp"
#include "core/variant.hpp"
#include "force/force.hpp"
#include "force/link_cells.hpp"
#include "force/table.hpp"

namespace hotloop::kernels {
namespace {

template <class T, class Visit>
void for_each_local_slot(const LinkCells<T>& cells, const Visit& visit) {
  for (Index i = 0; i < cells.local_boxes(); ++i) {
    const Range slots = cells.slots_of(cells.local_box(i));
    for (Index slot = slots.begin; slot < slots.end; ++slot) visit(slot, cells.atoms[slot]);
  }
}

template <class T, class Meet>
void meet_boxes(const LinkCells<T>& cells, Index box, Index other, T cutoff2, const Meet& meet) {
  const Range own = cells.slots_of(box);
  const Index first_of_halo = cells.owned_slots_of(box).end;
  for (Index i = own.begin; i < own.end; ++i) {
    const Range near = i < first_of_halo ? cells.slots_of(other) : cells.owned_slots_of(other);
    for (Index j = near.begin; j < near.end; ++j) {
      T d[3];
      T square = 0;
      for (int k = 0; k < 3; ++k) {
        d[k] = cells.r[3 * i + k] - cells.r[3 * j + k];
        square += d[k] * d[k];
      }
      if (square <= cutoff2 && square > 0) meet(i, j, d, square);
    }
  }
}

// Calls `meet(i, j, d, |d|^2)` with the slots of each pair.
template <class T, class Meet>
void for_each_pair(const LinkCells<T>& cells, double cutoff, const Meet& meet) {
  const auto offsets = cells.neighbour_offsets();
  parallel_for(cells.local_boxes(), [&](Index i) {
    const Index box = cells.local_box(i);
    for (const Index offset : offsets) {
      meet_boxes(cells, box, box + offset, static_cast<T>(cutoff * cutoff), meet);
    }
  });
}

template <class T>
Index start(LinkCells<T>& cells, const ForceCall<T>& call, double cutoff) {
  if (const Index status = cells.fill(call, cutoff)) return status;
  for_each_local_slot(cells, [&](Index slot, Index) {
    cells.energies[slot] = cells.f[3 * slot] = cells.f[3 * slot + 1] = cells.f[3 * slot + 2] = 0;
  });
  return 0;
}

template <class T>
void finish(const LinkCells<T>& cells, const ForceCall<T>& call) {
  double energy = 0;
  for_each_local_slot(cells, [&](Index slot, Index atom) {
    for (int k = 0; k < 3; ++k) call.f[3 * atom + k] = cells.f[3 * slot + k];
    energy += cells.energies[slot];
  });
  if (call.energy != nullptr) *call.energy = energy;
}

}  // namespace

template <class Variant, class T>
Index force_lj(const ForceCall<T>& call, const hotloop_lj& potential,
               hotloop_neighbours& /*neighbours*/) {
  LinkCells<T> cells;
  if (const Index status = start(cells, call, potential.cutoff)) return status;
  const auto sigma2 = static_cast<T>(potential.sigma * potential.sigma);
  const auto epsilon = static_cast<T>(potential.epsilon);
  const T at_cutoff = sigma2 / static_cast<T>(potential.cutoff * potential.cutoff);
  const T w_at_cutoff = at_cutoff * at_cutoff * at_cutoff;
  const T shift = w_at_cutoff * (w_at_cutoff - 1);
  for_each_pair(cells, potential.cutoff, [=, &cells](Index i, Index, const T* d, T square) {
    const T inverse = 1 / square;
    const T w = (sigma2 * inverse) * (sigma2 * inverse) * (sigma2 * inverse);
    cells.energies[i] += 2 * epsilon * (w * (w - 1) - shift);
    const T over_distance = 4 * epsilon * w * inverse * (12 * w - 6);
    for (int k = 0; k < 3; ++k) cells.f[3 * i + k] += over_distance * d[k];
  });
  finish(cells, call);
  return 0;
}

template <class Variant, class T>
Index force_eam(const ForceCall<T>& call, const hotloop_eam& potential,
                hotloop_neighbours& /*neighbours*/) {
  LinkCells<T> cells;
  if (const Index status = start(cells, call, potential.cutoff)) return status;
  Buffer<double> by_atom{};  // its density, and then the slope of its embedding
  if (!by_atom.reserve_zeros(call.atoms())) return HOTLOOP_ERROR_MEMORY;
  const Table embedding{potential.embedding, potential.densities, 1 / potential.density_spacing};
  const Table density{potential.density, potential.distances, 1 / potential.distance_spacing};
  const Table pair{potential.pair, potential.distances, 1 / potential.distance_spacing};

  for_each_pair(cells, potential.cutoff, [=, &cells](Index i, Index, const T* d, T square) {
    const T distance = square_root(square);
    const Table::Reading own = pair.at(distance);
    for (int k = 0; k < 3; ++k) cells.f[3 * i + k] -= static_cast<T>(own.slope) * d[k] / distance;
    cells.energies[i] += static_cast<T>(own.value / 2);
    by_atom[cells.atoms[i]] += density.at(distance).value;
  });
  if (potential.complete_densities != nullptr) {
    const HostsMode hosts;
    potential.complete_densities(potential.context, by_atom.data);
  }
  for_each_local_slot(cells, [&](Index slot, Index atom) {
    const Table::Reading own = embedding.at(by_atom[atom]);
    if (atom < call.domain.owned) cells.energies[slot] += static_cast<T>(own.value);
    by_atom[atom] = own.slope;
  });
  for_each_pair(cells, potential.cutoff, [=, &cells](Index i, Index j, const T* d, T square) {
    const T distance = square_root(square);
    const double slopes = by_atom[cells.atoms[i]] + by_atom[cells.atoms[j]];
    const auto slope = static_cast<T>(slopes * density.at(distance).slope);
    for (int k = 0; k < 3; ++k) cells.f[3 * i + k] -= slope * d[k] / distance;
  });
  by_atom.release();
  finish(cells, call);
  return 0;
}

template Index force_lj<Reference>(const ForceCall<float>&, const hotloop_lj&, hotloop_neighbours&);
template Index force_lj<Reference>(const ForceCall<double>&, const hotloop_lj&,
                                   hotloop_neighbours&);
template Index force_eam<Reference>(const ForceCall<float>&, const hotloop_eam&,
                                    hotloop_neighbours&);
template Index force_eam<Reference>(const ForceCall<double>&, const hotloop_eam&,
                                    hotloop_neighbours&);

}  // namespace hotloop::kernels
