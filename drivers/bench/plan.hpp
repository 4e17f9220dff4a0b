// From the user's flags to the list of what to measure. Everything is refused here, before any
// long work.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "drivers/bench/benchmark_flags.hpp"
#include "drivers/engine/experiment.hpp"
#include "drivers/engine/remote_player.hpp"
#include "drivers/support/thread_counts.hpp"
#include "drivers/support/variant_choice.hpp"

namespace hotloop {

// An empty list means the default.
struct BenchRequest {
  std::vector<std::string> kernels;
  std::vector<std::string> variants;
  std::vector<std::string> precisions;
  std::map<std::string, std::vector<Index>> values;  // of each of the catalogue's parameters
  ThreadCounts threads;
  std::vector<std::string> placements;
  std::vector<std::pair<std::string, std::string>> peers;  // name and library
  std::string matrix;
  std::vector<std::string> layout;  // of that file
  std::string host_label;
  Patience patience;
  bool may_use_gpu = false;  // ranks and checks would share it
};

struct Lineup {
  std::vector<Entrant> contenders;
  Json peers = Json::array();  // as a result describes them
  Json gpu;                    // null unless a contender runs on one
  std::vector<std::string> warnings;
  std::set<std::string> ignored_variables;  // which could hold back a peer that is known by name
  std::vector<Skip> skipped;
  std::vector<Skip> unavailable;  // asked for by name, but cannot run here
};

// All that a request's `variants` may name.
std::vector<std::string> contender_names();

Lineup available_lineup(const BenchRequest& request);
// Refuses if any is unavailable.
Lineup choose_lineup(const BenchRequest& request);

// Settles who binds the threads, and refuses a team that cannot be had.
void prepare_teams(const BenchRequest& request);

// Refuses if something that the request names would be in no benchmark, other than by the filter.
// Tries the peers' teams, and adds to `lineup.skipped`.
std::vector<Experiment> plan_experiments(const BenchRequest& request, const BenchmarkFlags& flags,
                                         Lineup& lineup);

// Refuses unless the largest fits.
void require_memory(const std::vector<Experiment>& experiments);

// Of more threads than CPUs.
std::vector<std::string> request_warnings(const BenchRequest& request);

}  // namespace hotloop
