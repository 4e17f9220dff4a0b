#include <cmath>

#include "drivers/comd/random.hpp"
#include "drivers/comd/simulation.hpp"

namespace hotloop::comd {
namespace {

constexpr std::uint32_t kVelocityStream = 123;
constexpr std::uint32_t kDisplacementStream = 457;

BoxAxis axis_of(const Parameters& parameters, int axis) {
  return BoxAxis(static_cast<double>(parameters.cells[axis]) * parameters.lattice);
}

// Each box is first touched by the thread that the loops over boxes give it to.
template <class T>
Array<T> slot_array(Index boxes, Index per_slot) {
  Array<T> array(boxes * kBoxSlots * per_slot);
#pragma omp parallel for
  for (Index box = 0; box < boxes; ++box) {
    std::fill_n(&array[box * kBoxSlots * per_slot], kBoxSlots * per_slot, 0);
  }
  return array;
}

}  // namespace

double Simulation::memory_needed(const Parameters& parameters) {
  double boxes = 1;
  double atoms = 4;
  for (const Index cells : parameters.cells) {
    boxes *= static_cast<double>(cells) * parameters.lattice / kCutoff;
    atoms *= static_cast<double>(cells);
  }
  return boxes * kBoxSlots * (4 * sizeof(Triple) + 2 * sizeof(std::int32_t)) + atoms * sizeof(Atom);
}

Simulation::Simulation(const Parameters& parameters)
    : parameters_(parameters),
      axes_{axis_of(parameters, 0), axis_of(parameters, 1), axis_of(parameters, 2)},
      counts_(axes_[0].boxes * axes_[1].boxes * axes_[2].boxes),
      box_potentials_(boxes()),
      ids_(slot_array<std::int32_t>(boxes(), 1)),
      species_(slot_array<std::int32_t>(boxes(), 1)),
      r_(slot_array<double>(boxes(), 3)),
      p_(slot_array<double>(boxes(), 3)),
      f_(slot_array<double>(boxes(), 3)) {
  std::vector<Atom> atoms = lattice_atoms();
  if (parameters.temperature > 0) set_temperature(atoms);
  for (Atom& atom : atoms) {
    Random random(atom.id, kDisplacementStream);
    for (double& r : atom.r) r += (2 * random.uniform() - 1) * parameters.displacement;
    insert(atom);
  }
  compute_forces();
}

std::vector<Simulation::Atom> Simulation::lattice_atoms() const {
  const auto [nx, ny, nz] = parameters_.cells;
  std::vector<Atom> atoms(4 * nx * ny * nz);
  for (Index id = 0; id < std::ssize(atoms); ++id) {
    const Index cell = id / 4;
    const std::array<Index, 3> corner{cell / nz / ny, cell / nz % ny, cell % nz};
    atoms[id].id = static_cast<std::int32_t>(id);
    for (int k = 0; k < 3; ++k) {
      atoms[id].r[k] =
          (static_cast<double>(corner[k]) + kFccBasis[id % 4][k]) * parameters_.lattice;
    }
  }
  return atoms;
}

// Draws Maxwell's distribution, removes the drift, and rescales to the exact temperature.
void Simulation::set_temperature(std::vector<Atom>& atoms) const {
  const auto count = static_cast<Wide>(atoms.size());
  const double width = kCopperMass * std::sqrt(kBoltzmann * parameters_.temperature / kCopperMass);
  std::array<Wide, 3> drift{};
  for (Atom& atom : atoms) {
    Random random(atom.id, kVelocityStream);
    for (int k = 0; k < 3; ++k) drift[k] += (atom.p[k] = width * random.gaussian()) / count;
  }
  Wide squares = 0;
  for (Atom& atom : atoms) {
    for (int k = 0; k < 3; ++k) {
      atom.p[k] -= static_cast<double>(drift[k]);
      squares += atom.p[k] * atom.p[k];
    }
  }
  const Wide temperature = squares / (2 * kCopperMass) / count / (1.5 * kBoltzmann);
  const auto scale = static_cast<double>(std::sqrt(parameters_.temperature / temperature));
  for (Atom& atom : atoms) {
    for (double& p : atom.p) p *= scale;
  }
}

}  // namespace hotloop::comd
