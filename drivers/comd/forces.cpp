#include "drivers/comd/simulation.hpp"

namespace hotloop::comd {
namespace {

constexpr double kEpsilon = 0.167;
constexpr double kSigma6 = kSigma * kSigma * kSigma * kSigma * kSigma * kSigma;
constexpr double kCutoff2 = kCutoff * kCutoff;
constexpr double kRatioAtCutoff = kSigma6 / (kCutoff2 * kCutoff2 * kCutoff2);
constexpr double kEnergyShift = kRatioAtCutoff * (kRatioAtCutoff - 1);

// The atoms of a box and of the 26 around it, as seen from that box.
struct Neighbours {
  static constexpr Index kMost = 27 * kBoxSlots;
  std::array<std::array<double, kMost>, 3> r;
  Index count = 0;
};

}  // namespace

void Simulation::compute_forces() {
#pragma omp parallel for
  for (Index box = 0; box < boxes(); ++box) compute_forces_in(box);
}

// Each pair is met from both ends, so that a box writes only to its own atoms.
void Simulation::compute_forces_in(Index box) {
  const std::array<Index, 3> place{box % axes_[0].boxes, box / axes_[0].boxes % axes_[1].boxes,
                                   box / axes_[0].boxes / axes_[1].boxes};
  Neighbours near;
  for (int direction = 0; direction < 27; ++direction) {
    const std::array<int, 3> offset{direction % 3 - 1, direction / 3 % 3 - 1, direction / 9 - 1};
    Index other = 0;
    Triple shift{};
    for (int k = 2; k >= 0; --k) {
      const Index unwrapped = place[k] + offset[k];
      const Index wrapped = (unwrapped + axes_[k].boxes) % axes_[k].boxes;
      if (wrapped != unwrapped) shift[k] = offset[k] * axes_[k].length;
      other = other * axes_[k].boxes + wrapped;
    }
    for (Index slot = other * kBoxSlots; slot < other * kBoxSlots + counts_[other]; ++slot) {
      for (int k = 0; k < 3; ++k) near.r[k][near.count] = r_[3 * slot + k] + shift[k];
      ++near.count;
    }
  }

  double potential = 0;
  std::array<double, Neighbours::kMost> squares;
  std::array<Index, Neighbours::kMost> within;
  for (Index slot = box * kBoxSlots; slot < box * kBoxSlots + counts_[box]; ++slot) {
    const Triple own{r_[3 * slot], r_[3 * slot + 1], r_[3 * slot + 2]};
    const auto apart = [&](int k, Index j) { return own[k] - near.r[k][j]; };
    for (Index j = 0; j < near.count; ++j) {
      squares[j] =
          apart(0, j) * apart(0, j) + apart(1, j) * apart(1, j) + apart(2, j) * apart(2, j);
    }
    // Only one neighbour in seven is in range, so they are listed without a branch.
    Index pairs = 0;
    for (Index j = 0; j < near.count; ++j) {
      within[pairs] = j;
      pairs += static_cast<Index>(squares[j] <= kCutoff2) & static_cast<Index>(squares[j] > 0);
    }

    Triple force{};
    for (Index pair = 0; pair < pairs; ++pair) {
      const Index j = within[pair];
      const double inverse = 1 / squares[j];
      const double ratio = kSigma6 * inverse * inverse * inverse;
      potential += ratio * (ratio - 1) - kEnergyShift;
      for (int k = 0; k < 3; ++k) force[k] += ratio * (12 * ratio - 6) * inverse * apart(k, j);
    }
    for (int k = 0; k < 3; ++k) f_[3 * slot + k] = 4 * kEpsilon * force[k];
  }
  box_potentials_[box] = 2 * kEpsilon * potential;
}

}  // namespace hotloop::comd
