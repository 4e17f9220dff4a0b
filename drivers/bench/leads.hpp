// How many times as fast as another one benchmark is, from the turns that the two took together.
#pragma once

#include <optional>

#include "drivers/engine/experiment.hpp"

namespace hotloop {

struct Ratio {
  double estimate;
  std::optional<double> low{}, high{};  // with 95 % confidence; one value gives none
};

// The geometric mean of independent ratios, with Student's interval.
Ratio mean_ratio(const std::vector<double>& ratios);

// One benchmark of a match.
struct Standing {
  const Experiment* experiment;
  const Entrant* contender;
  Json* rows;
};

// Gives each typical row its `lead`, `over_reference` and `over_fewer_threads`, where it has them.
void add_leads(const std::vector<Standing>& match);

}  // namespace hotloop
