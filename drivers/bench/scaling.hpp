#pragma once

#include <map>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// Speed-up and efficiency, among benchmarks that differ only in their thread count.
class Scaling {
 public:
  // Adds them to one benchmark's rows. The first of a series that has an undisturbed time is its
  // baseline.
  void annotate(Json& rows);

 private:
  struct Baseline {
    int threads;
    double threads_granted;
    double seconds;
  };

  std::map<std::string, Baseline> baselines_;
};

}  // namespace hotloop
