// What is simulated, and how it is shared out.
#pragma once

#include "drivers/comd/brick.hpp"
#include "drivers/comd/options.hpp"
#include "drivers/files/potential_file.hpp"
#include "drivers/support/ranks.hpp"

namespace hotloop::comd {

inline constexpr double kBoltzmann = 8.6173324e-5;

struct Model {
  Options options;
  Element element;
  Potential potential;
  double lattice;
  Brick brick;
  bool is_reference;

  [[nodiscard]] double cutoff() const { return cutoff_of(potential); }
  [[nodiscard]] double mass() const;
  [[nodiscard]] Index atoms() const {
    return 4 * options.cells[0] * options.cells[1] * options.cells[2];
  }
  // CoMD has none, and so sorts and exchanges its atoms at every step.
  [[nodiscard]] double skin() const { return is_reference ? 0 : std::min(kSkin, cutoff() / 2); }
  // No brick is narrower. An atom that goes further in one step is lost.
  [[nodiscard]] double least_width() const { return 2 * cutoff(); }
  // CoMD's link cells in this brick. In a thin gas they are wider, so that few are empty.
  [[nodiscard]] Place boxes() const;
};

// Rank 0 reads the potential. Refuses, on all ranks, what cannot be simulated or does not fit.
Model make_model(const Options& options, bool is_reference, const Ranks& ranks);

// The legal grid whose bricks have the least surface towards other ranks, if there is any.
std::optional<Place> choose_grid(const Triple& domain, double least_width, Index ranks);

}  // namespace hotloop::comd
