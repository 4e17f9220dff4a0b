// The checks of a run, between its steps and off its clock.
#pragma once

#include "drivers/comd/simulation.hpp"

namespace hotloop::comd {

class Audit {
 public:
  // Judging a force takes as long as computing a hundred. So a row judges only so many of a rank's
  // atoms for each step since the row before, and the next row goes on from there.
  static constexpr Index kAtomsPerStep = 200;
  static constexpr Index kFewestAtoms = 1024;

  Audit(const Model& model, const Ranks& ranks) : model_(model), ranks_(ranks) {}

  // For each printed row in turn. Throws Breakdown.
  void check(Simulation& simulation, const Totals& totals, Index step, bool is_last);

  double force_error = 0;  // the largest so far on any rank, as a share of its limit

 private:
  void check_totals(const Totals& totals, Index step) const;
  // With `count` beyond any rank's share, all of them, and the energy.
  void judge_forces(Simulation& simulation, const Totals& totals, Index count);
  [[nodiscard]] std::vector<double> positions_around(std::vector<Atom> atoms) const;
  void require_everywhere(const char* what, const Measure& measure) const;

  const Model& model_;
  const Ranks& ranks_;
  Totals previous_{};
  Index previous_step_ = 0;
  Index next_atom_ = 0;
};

}  // namespace hotloop::comd
