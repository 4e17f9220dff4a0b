#include <fmt/format.h>

#include <numeric>

#include "validate/atoms.hpp"
#include "validate/cases.hpp"

namespace hotloop {
namespace {

constexpr double kTimeStep = -1.7;

template <Real T>
Trial box_trial(const std::vector<std::int32_t>& counts, Index species) {
  Random random(species);
  Atoms<T> atoms = Atoms<T>::in_boxes(counts, species, random);
  // Every other box has the worst that an unused slot can hold.
  for (Index slot = 0; slot < std::ssize(atoms.species); ++slot) {
    const Index box = slot / kBoxSlots;
    if (box % 2 == 0 || slot % kBoxSlots < counts[box]) continue;
    atoms.species[slot] = slot % 2 == 0 ? INT32_MAX : INT32_MIN;
    atoms.p[3 * slot] = std::numeric_limits<T>::quiet_NaN();
    atoms.r[3 * slot + 1] = std::numeric_limits<T>::signaling_NaN();
    atoms.r[3 * slot + 2] = -T{0};
  }
  return [atoms, species](const Implementation& implementation) {
    Array<T> r = atoms.r;
    Measure worst = expect_status(implementation.routines<T>().advance_position(
        std::ssize(atoms.counts), atoms.counts.data(), atoms.species.data(), species,
        atoms.masses.data(), static_cast<T>(kTimeStep), atoms.p.data(), r.data()));
    worst.keep_worst(position_ratio<T>(atoms.view(), static_cast<T>(kTimeStep), 1, r));
    return worst;
  };
}

template <Real T>
Trial packed_trial(Index count) {
  constexpr Index kSpareAtoms = 8;
  Random random(count);
  Atoms<T> atoms = Atoms<T>::packed(count + kSpareAtoms, random);
  atoms.counts[0] -= kSpareAtoms;
  return [atoms, count](const Implementation& implementation) {
    Array<T> r = atoms.r;
    Measure worst = expect_status(implementation.routines<T>().advance_position_packed(
        count, atoms.masses[0], static_cast<T>(kTimeStep), atoms.p.data(), r.data()));
    worst.keep_worst(position_ratio<T>(atoms.view(), static_cast<T>(kTimeStep), 1, r));
    return worst;
  };
}

}  // namespace

template <Real T>
void add_atom_cases(std::vector<Case>& cases) {
  std::vector<std::int32_t> every_count(kBoxSlots + 1);
  std::iota(every_count.begin(), every_count.end(), 0);
  const std::vector<std::pair<std::string, std::vector<std::int32_t>>> layouts{
      {"no_boxes", {}},
      {"empty", {0, 0, 0}},
      {"full", {64, 64, 64}},
      {"ragged", every_count},
      {"lattice", lattice_atom_counts(20)}};
  for (const auto& layout : layouts) {
    for (const Index species : {1, 2, 5, 300}) {
      cases.push_back({"advance_position", kPrecisionName<T>,
                       fmt::format("{}/species:{}", layout.first, species),
                       [=] { return box_trial<T>(layout.second, species); }});
    }
  }

  std::vector<Index> sizes(45);
  std::iota(sizes.begin(), sizes.end(), 0);
  sizes.insert(sizes.end(), {1001, 100'003});
  for (const Index atoms : sizes) {
    cases.push_back({"advance_position_packed", kPrecisionName<T>, fmt::format("atoms:{}", atoms),
                     [=] { return packed_trial<T>(atoms); }});
  }
}

template void add_atom_cases<float>(std::vector<Case>&);
template void add_atom_cases<double>(std::vector<Case>&);

}  // namespace hotloop
