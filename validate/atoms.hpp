// CoMD's lattice, and the inputs and error measure of advancePosition.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "validate/array.hpp"
#include "validate/measure.hpp"
#include "validate/random.hpp"

namespace hotloop {

inline constexpr Index kBoxSlots = HOTLOOP_BOX_SLOTS;

// CoMD's copper, in angstroms, electronvolts and femtoseconds.
inline constexpr double kLatticeConstant = 3.615;
inline constexpr double kSigma = 2.315;
inline constexpr double kCutoff = 2.5 * kSigma;
inline constexpr double kCopperMass = 6586.4930704157432;

// Of the atom that CoMD gives this number.
std::array<double, 3> lattice_site(const std::array<Index, 3>& cells, double constant, Index atom);

// CoMD's link cells along one axis.
struct BoxAxis {
  double length;
  Index boxes;

  explicit BoxAxis(double extent) : length(extent), boxes(static_cast<Index>(extent / kCutoff)) {}
  [[nodiscard]] Index box_of(double r) const {
    return std::min(static_cast<Index>(r * (1 / (length / static_cast<double>(boxes)))), boxes - 1);
  }
};

struct Configuration;
struct Parameter;
// The size of CoMD's kernels.
Parameter cells_parameter();
double atoms_in(const Configuration& given);

// The xyz triples of a face-centred cubic lattice, each moved by up to `jitter` along each axis.
template <Real T>
std::vector<T> jittered_lattice(const std::array<Index, 3>& cells, double constant, double jitter,
                                Random& random) {
  std::vector<T> r;
  for (Index atom = 0; atom < 4 * cells[0] * cells[1] * cells[2]; ++atom) {
    for (const double x : lattice_site(cells, constant, atom)) {
      r.push_back(static_cast<T>(x + jitter * random.uniform(-1, 1)));
    }
  }
  return r;
}

// The atoms in each box of CoMD's cube of `cells` unit cells per edge, 4 or more.
std::vector<std::int32_t> lattice_atom_counts(Index cells);

// CoMD's arrays. The packed layout is one box that holds every atom and has no species.
template <Real T>
struct AtomsView {
  std::span<const std::int32_t> counts;
  std::span<const std::int32_t> species;
  std::span<const T> masses;
  std::span<const T> p;
  std::span<const T> r;
};

template <Real T>
struct Atoms {
  std::vector<std::int32_t> counts;
  Array<std::int32_t> species;
  std::vector<T> masses;
  Array<T> p;
  Array<T> r;

  // Unused slots hold stale atoms, so that moving one shows.
  static Atoms in_boxes(const std::vector<std::int32_t>& counts, Index species_count,
                        Random& random);
  static Atoms packed(Index atoms, Random& random);

  [[nodiscard]] AtomsView<T> view() const { return {counts, species, masses, p, r}; }
};

// The largest error in `after`, which should be `before` advanced `steps` times, in roundoffs of
// |r| + |the whole move| per step. Unused slots must have kept their bits.
template <Real T>
Measure position_ratio(const AtomsView<T>& before, T dt, Index steps, std::span<const T> after);

}  // namespace hotloop
