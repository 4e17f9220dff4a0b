#include "drivers/comd/audit.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "drivers/machine/facts.hpp"
#include "validate/exact_forces.hpp"

namespace hotloop::comd {

void Audit::check(Simulation& simulation, const Totals& totals, Index step, bool is_last) {
  check_totals(totals, step);
  require_everywhere("advance_position", simulation.error_of_advance());
  require_everywhere("advance_position_packed", simulation.error_of_kick());
  // A fault that has passed leaves its mark on one atom or on the energy, which a sample may miss.
  double doubts = is_last || !simulation.forces_repeat() ? 1 : 0;
  ranks_.add_up({&doubts, 1});
  const Index count = std::max(kAtomsPerStep * (step - previous_step_), kFewestAtoms);
  judge_forces(simulation, totals, doubts > 0 ? model_.atoms() : count);
  previous_ = totals;
  previous_step_ = step;
}

void Audit::check_totals(const Totals& totals, Index step) const {
  if (totals.atoms != static_cast<double>(model_.atoms())) {
    throw Breakdown(
        fmt::format("atoms were lost: there are {} of {}", totals.atoms, model_.atoms()));
  }
  if (!std::isfinite(totals.potential + totals.kinetic))
    throw Breakdown("the energy is not finite");
  if (step == 0) return;
  if (totals.id_sum != previous_.id_sum) throw Breakdown("an atom was lost, and another doubled");

  // Pairs push both ways, so this sees a wrong force on one atom in any step. Roundoff goes with
  // the momenta and the forces, which are about an atom's energy over an angstrom.
  const double time = std::abs(model_.options.dt) * static_cast<double>(step - previous_step_);
  double scale = totals.atoms * time;
  for (const Totals& one : {previous_, totals}) {
    scale += one.momentum_sizes + time * (std::abs(one.potential) + one.kinetic);
  }
  const double allowed = 1e-12 * std::max(std::ranges::max(model_.brick.domain), 100.0) * scale;
  for (int k = 0; k < 3; ++k) {
    const double change = totals.momentum[k] - previous_.momentum[k];
    if (std::abs(change) <= allowed) continue;
    throw Breakdown(fmt::format("a force was wrong: the total momentum along {} changed by {:.3g}",
                                "xyz"[k], change));
  }
}

// Without the halo, which is on trial too. An embedded atom feels its neighbours' neighbours.
std::vector<double> Audit::positions_around(std::vector<Atom> atoms) const {
  const Brick& brick = model_.brick;
  const double depth = (model_.options.eam ? 2.01 : 1.01) * model_.cutoff() + model_.skin();
  std::unordered_set<double> borrowed;
  for (int k = 0; k < 3; ++k) {
    if (!brick.is_shared(k)) continue;
    const auto hops = std::min(static_cast<Index>(depth / brick.width(k)) + 1, brick.grid[k] - 1);
    const std::size_t before = atoms.size();
    for (const Index step : {-1, 1}) {
      std::vector<Atom> parcel(atoms.begin(), atoms.begin() + static_cast<Index>(before));
      const double face = step < 0 ? brick.low(k) : brick.high(k);
      std::erase_if(parcel, [&](const Atom& atom) {
        return (face - atom.r[k]) * static_cast<double>(step) > depth;
      });
      for (Index hop = 0; hop < hops; ++hop) {
        parcel = pass_on(parcel, k, step, brick, ranks_);
        for (const Atom& atom : parcel) {
          if (borrowed.insert(atom.id).second) atoms.push_back(atom);
        }
      }
    }
  }
  std::vector<double> r;
  r.reserve(3 * atoms.size());
  for (const Atom& atom : atoms) r.insert(r.end(), atom.r.begin(), atom.r.end());
  return r;
}

void Audit::judge_forces(Simulation& simulation, const Totals& totals, Index count) {
  const bool judges_all = count * ranks_.size >= model_.atoms();
  const Index first = judges_all || next_atom_ >= simulation.owned() ? 0 : next_atom_;
  next_atom_ = judges_all ? simulation.owned() : std::min(first + count, simulation.owned());
  const std::vector<double> r = positions_around(simulation.atoms());
  const auto [x, y, z] = model_.brick.domain;
  const ExactForces exact(model_.potential, {std::ssize(r) / 3, 0, {x, y, z}}, r,
                          kUnitRoundoff<double>, first, next_atom_ - first);
  Measure worst = exact.force_ratio(simulation.forces());
  worst.keep_worst(exact.force_ratio(simulation.forces_again(nullptr).data()));
  const char* kernel = force_kernel_of(model_.potential);
  require_everywhere(kernel, worst);
  force_error = std::max(force_error, worst.ratio / worst.limit);
  ranks_.take_largest({&force_error, 1});
  if (!judges_all) return;

  const Bounded own = exact.energy();
  const Wide summing = kUnitRoundoff<double> * ranks_.size * std::abs(own.value);
  std::array sums{static_cast<double>(own.value), static_cast<double>(own.allowance + 2 * summing)};
  ranks_.add_up(sums);
  require_everywhere(kernel, energy_ratio(totals.potential, {sums[0], sums[1]}));
}

void Audit::require_everywhere(const char* what, const Measure& measure) const {
  double failures = measure.passed() ? 0 : 1;
  ranks_.add_up({&failures, 1});
  if (failures == 0) return;
  const std::string where =
      ranks_.size == 1 ? "" : fmt::format(" on rank {} on {}", ranks_.rank, node_name());
  std::string first;
  for (const std::string& text :
       ranks_.gather(measure.passed() ? "" : where + ": " + measure.describe())) {
    if (first.empty()) first = text;
  }
  throw Breakdown(fmt::format("{} is wrong{}", what, first));
}

}  // namespace hotloop::comd
