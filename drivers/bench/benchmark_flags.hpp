#pragma once

#include <string>
#include <vector>

#include "drivers/engine/rounds.hpp"

namespace hotloop {

// Google Benchmark's flags. It times one slice at a time, in a worker, so they are applied here,
// with the same meaning in all its versions.
struct BenchmarkFlags {
  std::vector<std::string> perf_counters;
  std::string filter;
  bool list_tests = false;
  std::string format = "console";
  std::string out;
  std::string out_format = "json";
  bool aggregates_only = false;
  std::string time_unit;
  Rounds rounds;  // one for each repetition

  // Refuses any argument that is not one of Google Benchmark's. Initializes the library.
  explicit BenchmarkFlags(const std::vector<std::string>& arguments);

  [[nodiscard]] bool selects(const std::string& name) const;
  // With the parts that Google Benchmark adds.
  [[nodiscard]] std::string row_name(const std::string& name) const;
};

}  // namespace hotloop
