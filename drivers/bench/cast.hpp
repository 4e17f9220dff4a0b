// What a study asks of the engine: the experiments of `bench`'s flags and of users' own kernels,
// and who takes part in them for each toolchain.
#pragma once

#include <deque>

#include "drivers/bench/options.hpp"

namespace hotloop {

class Cast {
 public:
  // `problems` are UserProblems.
  Cast(const BenchOptions& options, const Json& problems);

  // A toolchain has the `environment` that preloads its library, that library's `version`, its
  // `benchmarks`, and the files of its users' `modules` by name. Gives the contenders that have a
  // benchmark in this experiment.
  [[nodiscard]] std::vector<Entrant> entrants(const Json& toolchain,
                                              const Experiment& experiment) const;

  const BenchmarkFlags flags;
  Lineup lineup;
  std::vector<Experiment> experiments;

 private:
  std::deque<Kernel> user_kernels_;
};

}  // namespace hotloop
