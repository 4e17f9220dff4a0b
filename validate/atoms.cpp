#include "validate/atoms.hpp"

#include "validate/catalogue.hpp"
#include "validate/guarded.hpp"
#include "validate/norm_estimate.hpp"

namespace hotloop {
namespace {

// One step rounds at most four times.
constexpr double kPositionLimit = 5;

// Momenta are as at room temperature and above. Positions stay small beside them, so that a wrong
// move shows even in single precision.
template <Real T>
void fill_coordinates(Atoms<T>& atoms, Index slots, Random& random) {
  atoms.p.resize(3 * slots);
  atoms.r.resize(3 * slots);
  for (T& p : atoms.p) p = static_cast<T>(random.uniform(-50, 50));
  for (T& r : atoms.r) r = static_cast<T>(random.uniform(0, kLatticeConstant));
}

}  // namespace

Parameter cells_parameter() {
  return {.name = "cells",
          .help = "CoMD's unit cells per edge",
          .defaults = {6, 21, 56},
          .least = 4,
          .most = 800,
          .study_defaults = {20},
          .check_values = {8},
          .loops_help = "CoMD's cells per edge",
          .axis = "Size (unit cells per edge)"};
}

double atoms_in(const Configuration& given) { return 4 * std::pow(given.size(), 3); }

std::array<double, 3> lattice_site(const std::array<Index, 3>& cells, double constant, Index atom) {
  constexpr std::array<std::array<double, 3>, 4> kBasis{
      {{0.25, 0.25, 0.25}, {0.25, 0.75, 0.75}, {0.75, 0.25, 0.75}, {0.75, 0.75, 0.25}}};
  const Index cell = atom / 4;
  const std::array corner{cell / cells[2] / cells[1], cell / cells[2] % cells[1], cell % cells[2]};
  std::array<double, 3> site{};
  for (int k = 0; k < 3; ++k)
    site[k] = (static_cast<double>(corner[k]) + kBasis[atom % 4][k]) * constant;
  return site;
}

std::vector<std::int32_t> lattice_atom_counts(Index cells) {
  const BoxAxis axis(static_cast<double>(cells) * kLatticeConstant);
  std::vector<std::int32_t> counts(axis.boxes * axis.boxes * axis.boxes);
  for (Index atom = 0; atom < 4 * cells * cells * cells; ++atom) {
    const auto [x, y, z] = lattice_site({cells, cells, cells}, kLatticeConstant, atom);
    ++counts[axis.box_of(x) + axis.boxes * (axis.box_of(y) + axis.boxes * axis.box_of(z))];
  }
  return counts;
}

template <Real T>
Atoms<T> Atoms<T>::in_boxes(const std::vector<std::int32_t>& counts, Index species_count,
                            Random& random) {
  Atoms atoms;
  const Index slots = std::ssize(counts) * kBoxSlots;
  atoms.counts = counts;
  for (Index s = 0; s < species_count; ++s) {
    atoms.masses.push_back(static_cast<T>(kCopperMass * (s == 0 ? 1 : random.uniform(0.1, 3))));
  }
  atoms.species.resize(slots);
  for (std::int32_t& species : atoms.species) species = random.below(species_count);
  fill_coordinates(atoms, slots, random);
  return atoms;
}

template <Real T>
Atoms<T> Atoms<T>::packed(Index atoms, Random& random) {
  Atoms result;
  result.counts = {static_cast<std::int32_t>(atoms)};
  result.masses = {static_cast<T>(kCopperMass)};
  fill_coordinates(result, atoms, random);
  return result;
}

template <Real T>
Measure position_ratio(const AtomsView<T>& before, T dt, Index steps, std::span<const T> after) {
  const bool packed = before.species.empty();
  const Wide time = static_cast<Wide>(steps) * dt;
  Wide worst = 0;
  for (Index slot = 0; slot < std::ssize(after) / 3; ++slot) {
    const bool used =
        packed ? slot < before.counts[0] : slot % kBoxSlots < before.counts[slot / kBoxSlots];
    for (Index i = 3 * slot; i < 3 * slot + 3; ++i) {
      if (used) {
        const Wide move = time * before.p[i] / before.masses[packed ? 0 : before.species[slot]];
        const Wide error = std::abs(after[i] - (before.r[i] + move));
        if (error != 0) worst = worse(worst, error / (std::abs(before.r[i]) + std::abs(move)));
      } else if (!same_bits(after[i], before.r[i])) {
        return Measure::violation("an unused slot was written");
      }
    }
  }
  const Wide per_step = worst / static_cast<Wide>(steps) / kUnitRoundoff<T>;
  return {"the position error", static_cast<double>(per_step), kPositionLimit};
}

template struct Atoms<float>;
template struct Atoms<double>;
template Measure position_ratio(const AtomsView<float>&, float, Index, std::span<const float>);
template Measure position_ratio(const AtomsView<double>&, double, Index, std::span<const double>);

}  // namespace hotloop
