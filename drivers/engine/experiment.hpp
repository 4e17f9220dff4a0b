#pragma once

#include "drivers/engine/entrant.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/support/json.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {

// A configuration on one team, and the contenders that take turns on it: a benchmark for each.
struct Experiment : Configuration {
  int threads = 1;
  Placement placement = Placement::compact;
  std::vector<const Entrant*> contenders{};
  Json user_problem{};  // null unless the kernel is a user's

  // The part of a benchmark's name after the contender.
  [[nodiscard]] std::string label() const;
  // The kernel and label, without the team.
  [[nodiscard]] std::string problem() const;
  [[nodiscard]] std::string name(const Entrant& contender) const;
  // The fields of a row that its name spells out.
  [[nodiscard]] Json identify(const Entrant& contender) const;

  [[nodiscard]] double memory_needed() const { return kernel->workload.memory_needed(*this); }
  // Makes the arrays, which the team is the first to touch.
  [[nodiscard]] std::unique_ptr<Workload> prepare() const;
};

// The same, from a row's `kernel` and `case`.
std::string problem_of(const std::string& kernel, const std::string& label);

}  // namespace hotloop
