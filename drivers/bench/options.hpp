// The flags of `bench`, for `hotloop` and `hotloop-mpi` alike, and what a result records of them.
#pragma once

#include <string>
#include <vector>

#include "drivers/bench/plan.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/support/command_line.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

struct BenchOptions {
  BenchRequest request;
  std::string out;
  bool json = false;
  bool verbose = false;
  bool no_ceilings = false;
  std::vector<std::string> others;

  // Of standard output.
  [[nodiscard]] std::string format(const BenchmarkFlags& flags) const {
    return json ? "json" : flags.format;
  }
};

void declare(Flags& flags, BenchOptions& options);

// Those that `check` has too.
void declare_peers(Flags& flags, BenchRequest& request);
void declare_timeout(Flags& flags, BenchRequest& request, const std::string& usual);
void declare_slow_threshold(Flags& flags, double& share);

struct Destination {
  std::string name;
  OutputFile file;
  std::string format;
};

// Refuses a file that cannot or must not be written.
std::vector<Destination> open_destinations(const BenchOptions& options,
                                           const BenchmarkFlags& flags);

// A result's context, before anything is measured.
Json describe_run(const std::string& program, const BenchRequest& request, const Lineup& lineup,
                  const Json& machine);

// NAME=LIBRARY
std::pair<std::string, std::string> parse_peer(const std::string& text);

}  // namespace hotloop
