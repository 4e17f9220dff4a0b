#include "validate/potentials.hpp"

#include <cmath>
#include <numbers>

namespace hotloop {

// The constants are those of Cleri and Rosato, Phys. Rev. B 48, 22 (1993).
EamTables analytic_copper() {
  constexpr int kEntries = 500;
  constexpr double kRepulsion = 0.0855, kHopping = 1.224, kP = 10.960, kQ = 2.278;
  constexpr double kNearest = kLatticeConstant / std::numbers::sqrt2;
  constexpr double kFadeFrom = 3.9;
  EamTables tables{.cutoff = 4.95, .density_spacing = 0.2, .distance_spacing = 0.01};
  for (int k = 0; k < kEntries; ++k) {
    const double r = k * tables.distance_spacing;
    const double x = std::clamp((r - kFadeFrom) / (tables.cutoff - kFadeFrom), 0.0, 1.0);
    const double fade = 1 - x * x * x * (10 - x * (15 - 6 * x));
    const double stretch = r / kNearest - 1;
    tables.embedding.push_back(-std::sqrt(k * tables.density_spacing));
    tables.density.push_back(fade * kHopping * kHopping * std::exp(-2 * kQ * stretch));
    tables.pair.push_back(fade * 2 * kRepulsion * std::exp(-kP * stretch));
  }
  return tables;
}

double cutoff_of(const Potential& potential) {
  return std::visit([](const auto& one) { return one.cutoff; }, potential);
}

const char* force_kernel_of(const Potential& potential) {
  return std::holds_alternative<hotloop_lj>(potential) ? "force_lj" : "force_eam";
}

NeighbourList new_neighbour_list(double skin) {
  NeighbourList list(hotloop_neighbours_new(skin), hotloop_neighbours_free);
  if (list == nullptr) throw std::bad_alloc();
  return list;
}

template <Real T>
Index compute_forces(const Routines<T>& routines, const Potential& potential,
                     ForceArguments<T> given) {
  if (const auto* lj = std::get_if<hotloop_lj>(&potential)) {
    return routines.force_lj(&given.domain, lj, given.r, given.f, given.energy, given.neighbours);
  }
  const auto& tables = std::get<EamTables>(potential);
  const auto complete = [](void* context, double* densities) {
    static_cast<ForceArguments<T>*>(context)->complete_densities(densities);
  };
  const hotloop_eam eam{tables.cutoff,
                        std::ssize(tables.embedding),
                        tables.density_spacing,
                        tables.embedding.data(),
                        std::ssize(tables.density),
                        tables.distance_spacing,
                        tables.density.data(),
                        tables.pair.data(),
                        given.complete_densities ? +complete : nullptr,
                        &given};
  return routines.force_eam(&given.domain, &eam, given.r, given.f, given.energy, given.neighbours);
}

template Index compute_forces(const Routines<float>&, const Potential&, ForceArguments<float>);
template Index compute_forces(const Routines<double>&, const Potential&, ForceArguments<double>);

}  // namespace hotloop
