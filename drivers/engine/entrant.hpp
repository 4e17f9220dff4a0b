// A contender as its supervisor knows it: what it takes to start it in a worker of its own.
#pragma once

#include <climits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hotloop {

using Environment = std::map<std::string, std::string>;

Environment own_environment();

// Why a benchmark has no time.
struct Failure {
  std::string kind;  // wrong_answer, cannot_run, gpu_error, crash or timeout
  std::string message;
  int signal = 0;  // of a crash
};

struct Entrant {
  std::string name;
  bool is_peer = false;
  std::string library{};  // a LAPACK's file
  std::vector<std::string>
      modules{};  // or else users' libraries: the one to time, or all of a build
  Environment environment = own_environment();
  std::vector<std::string> preloads{};  // before those of the environment
  std::string version{};                // if given, what its build of the kernels must call itself
  bool has_own_threads = false;         // rather than OpenMP's
  bool unlocks_mkl = false;             // so that MKL takes its vector path on any processor
  bool is_mkl_compact = false;
  bool is_on_gpu = false;

  std::set<std::pair<std::string, std::string>> offers{};  // kernels, each with a precision
  int most_threads = INT_MAX;
  std::optional<Failure> team_failure{};  // what became of the trial of a team
};

}  // namespace hotloop
