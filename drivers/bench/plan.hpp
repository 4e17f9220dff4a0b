// From the user's flags to the list of what to measure. Everything is refused here, before any
// long work.
#pragma once

#include <string>
#include <vector>

#include "drivers/bench/benchmark_flags.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/peers/peer.hpp"
#include "drivers/support/thread_counts.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/workload.hpp"

namespace hotloop {

// An empty list means the default.
struct BenchRequest {
  std::vector<std::string> kernels;
  std::vector<std::string> variants;
  std::vector<std::string> precisions;
  std::vector<Index> sizes;
  std::vector<Index> cells;
  ThreadCounts threads;
  std::vector<std::string> triangles;
  std::vector<Index> nrhs;
  std::vector<Index> species;
  std::vector<std::string> placements;
  std::vector<std::pair<std::string, std::string>> peers;  // name and library
  std::string matrix;
  std::vector<std::string> layout;  // of that file
  std::string host_label;
};

struct Lineup {
  std::vector<Contender> contenders;
  std::vector<Peer> peers;
  std::vector<Skip> skipped;
  std::vector<Skip> unavailable;  // asked for by name, but cannot run here
};

Lineup available_lineup(const BenchRequest& request);
// Refuses if any is unavailable.
Lineup choose_lineup(const BenchRequest& request);

// An experiment, and the contenders that take turns on it.
struct Heat {
  Experiment experiment;
  std::vector<const Contender*> contenders;
};

// In ascending order, so that a speed-up's baseline is measured first.
std::vector<Index> thread_counts(const BenchRequest& request);

// Settles who binds the threads, and refuses a team that cannot be had. Comes before loading peers.
void prepare_teams(const BenchRequest& request);

// Refuses if something that the request names would be in no benchmark, other than by the filter.
// Adds to `lineup.skipped`.
std::vector<Heat> plan_heats(const BenchRequest& request, const BenchmarkFlags& flags,
                             Lineup& lineup);

// Refuses unless the experiment, or the largest of them, fits.
void require_memory(const Experiment& experiment);
void require_memory(const std::vector<Heat>& heats);

// Of more threads than CPUs.
std::vector<std::string> request_warnings(const BenchRequest& request);

}  // namespace hotloop
