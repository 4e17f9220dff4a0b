// All that the library writes to standard error.
#pragma once

#include <atomic>
#include <cstdint>

namespace hotloop::lapack {

void say_once_which_variant_runs();

// Whether HOTLOOP_VERBOSE asks for the tallies, which are then printed at exit.
bool is_verbose();

// The calls of one exported name.
struct Tally {
  void count(bool is_passed_on);

  const char* name;
  std::atomic<std::uint64_t> served{0};
  std::atomic<std::uint64_t> passed_on{0};
  std::atomic<bool> is_listed{false};
  Tally* earlier = nullptr;
};

}  // namespace hotloop::lapack
