#pragma once

#include "drivers/machine/topology.hpp"
#include "drivers/support/json.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {

// A configuration on one team, and the contenders that take turns on it: a benchmark for each.
struct Experiment : Configuration {
  int threads = 1;
  Placement placement = Placement::compact;
  std::vector<const Contender*> contenders{};

  // The part of a benchmark's name after the contender.
  [[nodiscard]] std::string label() const;
  [[nodiscard]] std::string name(const Contender& contender) const;
  // The fields of a row that its name spells out.
  [[nodiscard]] Json identify(const Contender& contender) const;

  [[nodiscard]] double memory_needed() const { return kernel->workload.memory_needed(*this); }
  // Binds the team, so that it is the first to touch the memory.
  [[nodiscard]] std::unique_ptr<Workload> prepare() const;
};

}  // namespace hotloop
