// What `check` runs. An exercise is a kernel in one precision and size, by one contender.
#pragma once

#include "drivers/check/request.hpp"

namespace hotloop {

struct Exercise {
  Configuration configuration;
  std::string contender;
  // Only those that run near the peak are, since the others' speed is the caches' luck.
  bool is_rated = false;

  // Such as lu/avx512/f64/n:448.
  [[nodiscard]] std::string name() const { return name_by(contender); }
  // The same with "best" for the widest variant, so that it holds for a node that has lost that.
  [[nodiscard]] std::string rate_name() const;

 private:
  [[nodiscard]] std::string name_by(const std::string& who) const;
};

struct Programme {
  Entrant contender;
  std::vector<Exercise> exercises;
};

// One for each contender. Refuses whatever is asked for and cannot run.
std::vector<Programme> plan_check(const CheckRequest& request);

// The names of the rates that a check will have.
std::vector<std::string> rate_names(const std::vector<Programme>& programmes);

}  // namespace hotloop
