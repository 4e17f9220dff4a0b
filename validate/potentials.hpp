// What the force kernels are given.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "validate/atoms.hpp"
#include "validate/contender.hpp"

namespace hotloop {

inline constexpr hotloop_lj kCopperLj{kCutoff, kSigma, 0.167};

// In angstroms. From 0.3 to 0.7, a step of copper takes much the same time.
inline constexpr double kSkin = 0.5;

struct EamTables {
  double cutoff;
  double density_spacing;
  double distance_spacing;
  std::vector<double> embedding{};
  std::vector<double> density{};
  std::vector<double> pair{};
};

// Copper in the second-moment approximation, faded out between the second neighbours and the
// fourth. The tables have the size and the cutoff of CoMD's default file, so they cost as much.
EamTables analytic_copper();

using Potential = std::variant<hotloop_lj, EamTables>;

double cutoff_of(const Potential& potential);
const char* force_kernel_of(const Potential& potential);

using NeighbourList = std::unique_ptr<hotloop_neighbours, decltype(&hotloop_neighbours_free)>;
NeighbourList new_neighbour_list(double skin = kSkin);

template <Real T>
struct ForceArguments {
  hotloop_domain domain;
  const T* r;
  T* f;
  double* energy;
  hotloop_neighbours* neighbours;
  std::function<void(double* densities)> complete_densities = nullptr;
};

template <Real T>
Index compute_forces(const Routines<T>& routines, const Potential& potential,
                     ForceArguments<T> given);

}  // namespace hotloop
