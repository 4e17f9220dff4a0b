// The hardware's limits for one team, measured in the same run as the kernels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drivers/bench/group.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/support/json.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {

class Ceilings {
 public:
  // In a group, these are what the team gets while the others ask for the same.
  Ceilings(int threads, Placement placement, Group& group = alone());

  // The roofline's shortest time for one call. The reference variant and peers are held to the
  // widest variant's peak.
  [[nodiscard]] double least_seconds(const std::string& variant, const std::string& precision,
                                     Cost cost, double working_set) const;
  [[nodiscard]] double peak_flops(const std::string& variant, const std::string& precision) const;

  [[nodiscard]] Json to_json() const;

 private:
  struct Level {
    std::string name;
    double capacity;  // of all instances that the team uses
    double read;      // bytes per second
    double update;
  };

  // Tries every variant's peak a few times, and keeps the best so far.
  void raise_peaks(Group& group);

  int threads_;
  Placement placement_;
  std::vector<std::string> binding_;
  std::string widest_;
  std::map<std::string, std::map<std::string, double>> peaks_;  // flops per second
  std::vector<Level> levels_;
};

}  // namespace hotloop
