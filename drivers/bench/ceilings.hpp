// The hardware's limits for one team. They are measured once, and again by turns with each kernel.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "drivers/engine/probe_lane.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {

class Ceilings {
 public:
  // A loop that finds one, as play.hpp names it, and the best rate that it had.
  struct Probe {
    Json name;
    double per_second = 0;
    double bytes = 0;  // that it needs
  };

  // In a group, these are what the team gets while the others ask for the same.
  Ceilings(int threads, Placement placement, Group& group, Patience patience);

  // The reference variant and peers are held to the widest variant's peak.
  [[nodiscard]] const Probe& peak(const std::string& variant, const std::string& precision) const;
  // The faster stream of the level that holds that many bytes.
  [[nodiscard]] const Probe& stream(double working_set) const;

  [[nodiscard]] Json to_json() const;

 private:
  struct Level {
    std::string name;
    double capacity;  // of all instances that the team uses
    Probe read;
    Probe update;
  };

  void lay_out_levels();

  int threads_;
  Placement placement_;
  std::vector<std::string> variants_;
  std::map<std::pair<std::string, std::string>, Probe> peaks_;
  std::vector<Level> levels_;
};

}  // namespace hotloop
