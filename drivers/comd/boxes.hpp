// The atoms' order, and the boxes of 64 slots in which advance_position moves them.
//
// For the reference, each link cell has a box, as in CoMD, or several if it is crowded. The tuned
// variants fill every box, so their dense arrays are that layout already.
#pragma once

#include "drivers/comd/initial_state.hpp"
#include "drivers/comd/timers.hpp"

namespace hotloop::comd {

class Boxes {
 public:
  explicit Boxes(const Model& model) : model_(model), masses_{model.mass()} {}

  // The place of each atom when they are sorted by link cell.
  [[nodiscard]] const std::vector<std::int32_t>& arrange(const std::vector<Atom>& atoms);
  [[nodiscard]] Index fullest_cell() const { return fullest_cell_; }

  // p and r are dense, and have room for a box more than their atoms. Returns the kernel's status.
  Index advance(const Array<double>& p, Array<double>& r, Timers& timers);
  // Of a step on a copy.
  [[nodiscard]] Measure error_of_advance(const Array<double>& p, const Array<double>& r);

 private:
  [[nodiscard]] std::span<const double> boxed(const Array<double>& dense,
                                              Array<double>& room) const;
  [[nodiscard]] Index advance_boxed(const double* p, double* r) const;

  const Model& model_;
  std::array<double, 1> masses_;
  std::vector<std::int32_t> places_;
  std::vector<std::int32_t> counts_;
  std::vector<std::int32_t> species_;
  Array<double> boxed_p_;
  Array<double> boxed_r_;
  Index fullest_cell_ = 0;
};

}  // namespace hotloop::comd
