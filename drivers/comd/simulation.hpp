// Lennard-Jones copper in a periodic box, by velocity Verlet, on CoMD's layout. Where CoMD keeps
// halo boxes, this shifts the neighbours across the boundary.
#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include "validate/atoms.hpp"

namespace hotloop::comd {

inline constexpr double kBoltzmann = 8.6173324e-5;

struct Parameters {
  std::array<Index, 3> cells{20, 20, 20};
  double dt = 1;
  double lattice = kLatticeConstant;
  double temperature = 600;
  double displacement = 0;
};

struct Energies {  // per atom
  double potential;
  double kinetic;

  [[nodiscard]] double total() const { return potential + kinetic; }
};

// The atoms no longer fit the layout, or a kernel gave a wrong answer.
class Breakdown : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Simulation {
 public:
  explicit Simulation(const Parameters& parameters);

  static double memory_needed(const Parameters& parameters);

  void step();
  // Runs advance_position on a copy of the positions, and measures its error.
  [[nodiscard]] Measure check_advance_position() const;

  [[nodiscard]] Energies energies() const;
  [[nodiscard]] Index atoms() const;

 private:
  using Triple = std::array<double, 3>;
  struct Atom {
    std::int32_t id;
    Triple r;
    Triple p;
  };

  [[nodiscard]] std::vector<Atom> lattice_atoms() const;
  void set_temperature(std::vector<Atom>& atoms) const;

  void advance_velocity(double dt);
  void advance(Array<double>& r) const;
  void redistribute();
  void compute_forces();
  void compute_forces_in(Index box);

  [[nodiscard]] Index boxes() const { return std::ssize(counts_); }
  [[nodiscard]] Index wrap_into_box(Atom& atom) const;
  [[nodiscard]] Atom read(Index slot) const;
  void write(Index slot, const Atom& atom);
  void insert(Atom atom);

  Parameters parameters_;
  std::array<BoxAxis, 3> axes_;
  std::vector<std::int32_t> counts_;
  std::vector<double> box_potentials_;
  Array<std::int32_t> ids_;
  Array<std::int32_t> species_;
  Array<double> r_;
  Array<double> p_;
  Array<double> f_;
};

}  // namespace hotloop::comd
