#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hotloop {

// Google Benchmark's flags. It runs once per experiment, so those that concern the whole run are
// applied here, with the same meaning in all its versions. The rest go to it as they are.
struct BenchmarkFlags {
  std::vector<std::string> perf_counters;
  std::string filter;
  bool list_tests = false;
  std::string format = "console";
  std::string out;
  std::string out_format = "json";
  bool aggregates_only = false;
  std::int64_t iterations = 0;  // from --benchmark_min_time=Nx

  // Refuses any argument that is not one of Google Benchmark's. Initializes the library.
  explicit BenchmarkFlags(const std::vector<std::string>& arguments);

  [[nodiscard]] bool selects(const std::string& name) const;
};

}  // namespace hotloop
