#pragma once

#include "drivers/bench/benchmark_flags.hpp"
#include "drivers/bench/ceilings.hpp"
#include "drivers/engine/experiment.hpp"
#include "drivers/engine/rounds.hpp"

namespace hotloop {

// Google Benchmark's own account of the host.
Json google_benchmark_context();

struct Benchmark {
  const Experiment* experiment = nullptr;  // null where only others of the group have one
  const Entrant* contender = nullptr;
};

// The benchmarks that take turns with each other: all that differ only in contender and team.
using Match = std::vector<Benchmark>;

std::vector<Match> matches_of(const std::vector<Experiment>& experiments);

// Times matches, and remembers what later ones are measured against.
class Runner {
 public:
  struct Timed {
    Json rows;           // the repetitions, then their aggregates
    std::string output;  // the end of what its workers printed
  };

  Runner(const BenchmarkFlags& flags, Patience patience, Group& group, std::string host_label)
      : rounds(flags.rounds),
        flags_(flags),
        patience_(patience),
        group_(group),
        host_label_(std::move(host_label)) {}

  // Measures those of the experiment's team, and returns them. Null if that has been done.
  Json measure_ceilings(const Experiment& experiment);

  // Gives a result for each benchmark, in order. One that fails has rows with its `failure`.
  std::vector<Timed> run(const Match& match);

  Rounds rounds;
  Reserve* reserve = nullptr;  // if workers may serve several matches
  bool finds_leads = true;     // a study has its own estimates, over many runs

 private:
  class Field;

  const BenchmarkFlags& flags_;
  Patience patience_;
  Group& group_;
  std::string host_label_;
  std::map<std::pair<int, Placement>, Ceilings> ceilings_;
  std::map<const Entrant*, int> timeouts_in_a_row_;
};

}  // namespace hotloop
