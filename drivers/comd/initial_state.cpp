#include "drivers/comd/initial_state.hpp"

#include <cmath>

#include "drivers/comd/random.hpp"

namespace hotloop::comd {
namespace {

constexpr std::uint32_t kVelocityStream = 123;
constexpr std::uint32_t kDisplacementStream = 457;

std::vector<Atom> lattice_atoms(const Model& model) {
  const Brick& brick = model.brick;
  const Place& cells = model.options.cells;
  Place first{};
  Place end{};
  for (int k = 0; k < 3; ++k) {
    first[k] = static_cast<Index>(brick.low(k) / model.lattice);
    end[k] = std::min(static_cast<Index>(brick.high(k) / model.lattice) + 1, cells[k]);
  }
  std::vector<Atom> atoms;
  for (Index x = first[0]; x < end[0]; ++x) {
    for (Index y = first[1]; y < end[1]; ++y) {
      const Index row = 4 * cells[2] * (y + cells[1] * x);
      for (Index id = row + 4 * first[2]; id < row + 4 * end[2]; ++id) {
        const Triple r = lattice_site(cells, model.lattice, id);
        const auto is_within = [&](int k) { return r[k] >= brick.low(k) && r[k] < brick.high(k); };
        if (is_within(0) && is_within(1) && is_within(2))
          atoms.push_back({static_cast<double>(id), r, {}});
      }
    }
  }
  return atoms;
}

// Draws Maxwell's distribution, removes the drift, and rescales to the exact temperature.
void set_temperature(std::vector<Atom>& atoms, const Model& model, const Ranks& ranks) {
  const auto count = static_cast<double>(model.atoms());
  const double mass = model.mass();
  const double width = mass * std::sqrt(kBoltzmann * model.options.temperature / mass);
  std::array<Wide, 3> sums{};
  for (Atom& atom : atoms) {
    Random random(static_cast<std::uint32_t>(atom.id), kVelocityStream);
    for (int k = 0; k < 3; ++k) sums[k] += atom.p[k] = width * random.gaussian();
  }
  Triple drift{};
  for (int k = 0; k < 3; ++k) drift[k] = static_cast<double>(sums[k] / count);
  ranks.add_up(drift);

  Wide squares = 0;
  for (Atom& atom : atoms) {
    for (int k = 0; k < 3; ++k) {
      atom.p[k] -= drift[k];
      squares += atom.p[k] * atom.p[k];
    }
  }
  auto temperature = static_cast<double>(squares / (2 * mass) / count / (1.5 * kBoltzmann));
  ranks.add_up({&temperature, 1});
  const double scale = temperature > 0 ? std::sqrt(model.options.temperature / temperature) : 0;
  for (Atom& atom : atoms) {
    for (double& p : atom.p) p *= scale;
  }
}

}  // namespace

std::vector<Atom> initial_atoms(const Model& model, const Ranks& ranks) {
  std::vector<Atom> atoms = lattice_atoms(model);
  set_temperature(atoms, model, ranks);
  for (Atom& atom : atoms) {
    Random random(static_cast<std::uint32_t>(atom.id), kDisplacementStream);
    for (double& r : atom.r) r += (2 * random.uniform() - 1) * model.options.displacement;
  }
  return atoms;
}

}  // namespace hotloop::comd
