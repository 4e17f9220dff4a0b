// One rank's part of CoMD's time steps, by velocity Verlet.
#pragma once

#include <stdexcept>

#include "drivers/comd/boxes.hpp"
#include "drivers/comd/halo.hpp"

namespace hotloop::comd {

// The run has gone wrong. It is thrown on all ranks at once.
class Breakdown : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Over all ranks.
struct Totals {
  double atoms;
  double id_sum;  // of the numbers' low bits, which is exact
  double potential;
  double kinetic;
  Triple momentum;
  double momentum_sizes;
};

class Simulation {
 public:
  Simulation(const Model& model, const Ranks& ranks, Timers& timers);

  // Only the last one computes the potential energy.
  void take_steps(Index steps);

  [[nodiscard]] Totals totals() const;
  [[nodiscard]] Index owned() const { return std::ssize(ids_); }
  [[nodiscard]] Index fullest_cell() const { return boxes_.fullest_cell(); }

  // For the audit. None of these is timed.
  [[nodiscard]] std::vector<Atom> atoms() const;
  [[nodiscard]] const double* forces() const { return f_.data(); }
  // A step that needs no energy computes them by other code.
  [[nodiscard]] Array<double> forces_again(double* energy);
  [[nodiscard]] bool forces_repeat();
  [[nodiscard]] Measure error_of_kick() const;
  [[nodiscard]] Measure error_of_advance() { return boxes_.error_of_advance(p_, r_); }

 private:
  [[nodiscard]] Index kick(double* p) const;
  void advance_velocity();
  [[nodiscard]] double farthest_move() const;
  void redistribute();
  void settle(std::vector<Atom> atoms);
  void compute_forces(double* f, double* energy);

  const Model& model_;
  Timers& timers_;
  TimedRanks ranks_;
  Routines<double> routines_;
  NeighbourList neighbours_;
  Boxes boxes_;
  Halo halo_;

  // The owned atoms come first. r and f go on with the halo's.
  std::vector<std::int32_t> ids_;
  Array<double> r_;
  Array<double> p_;
  Array<double> f_;
  Array<double> settled_r_;
  double potential_ = 0;
};

}  // namespace hotloop::comd
