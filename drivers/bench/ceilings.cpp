#include "drivers/bench/ceilings.hpp"

#include <fmt/format.h>

#include <deque>

#include "drivers/engine/probe_workload.hpp"
#include "drivers/engine/rounds.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"

namespace hotloop {

Ceilings::Ceilings(int threads, Placement placement, Group& group, Patience patience)
    : threads_(threads), placement_(placement), variants_(probed_variants()) {
  std::vector<Probe*> probes;
  for (const std::string& variant : variants_) {
    for (const char* precision : {"f32", "f64"}) {
      Probe& peak = peaks_[{variant, precision}];
      peak.name = {{"peak", variant}, {"precision", precision}};
      probes.push_back(&peak);
    }
  }
  lay_out_levels();
  for (Level& level : levels_) probes.insert(probes.end(), {&level.read, &level.update});

  Prober prober(threads, placement, patience);
  std::deque<ProbeLane> lanes;
  std::vector<Lane*> all;
  all.reserve(probes.size());
  for (const Probe* probe : probes) all.push_back(&lanes.emplace_back(prober, probe->name));
  run_rounds(all, {.repetitions = 5, .length = {1e-3}}, group);
  prober.require_success();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    // Noise only ever lowers a ceiling.
    for (const Repetition& one : lanes[i].repetitions) {
      probes[i]->per_second = std::max(probes[i]->per_second, 1 / one.seconds_per_call());
    }
  }
}

void Ceilings::lay_out_levels() {
  // Threads that are free to move are taken to be where we would have put them.
  const std::vector<Cpus>& binding = binding_of_team(threads_, placement_);
  Cpus cpus = Topology::here().place(threads_, placement_);
  for (int rank = 0; rank < threads_ && Topology::here().is_real(); ++rank) {
    const Cpus& own = binding[rank];
    if (!own.empty() && !std::binary_search(own.begin(), own.end(), cpus[rank])) {
      cpus[rank] = own.front();
    }
  }
  const auto add_level = [&](const std::string& name, double capacity, double bytes) {
    const auto stream = [&](const char* kind) {
      return Probe{{{"stream", kind}, {"bytes", bytes}}, 0, bytes};
    };
    levels_.push_back({name, capacity, stream("read"), stream("update")});
  };
  double below = 0;
  for (const auto& [level, bytes] : Topology::here().cache_capacities(cpus)) {
    const auto capacity = static_cast<double>(bytes);
    // Well beyond the level below, and well within this one.
    add_level(fmt::format("L{}", level), capacity,
              below == 0 ? capacity / 2 : std::min(4 * below, (below + capacity) / 2));
    below = capacity;
  }
  const double beyond_caches = std::max(4 * below, 256.0 * (1 << 20));
  add_level("memory", available_memory(), std::min(beyond_caches, available_memory() / 4));
}

const Ceilings::Probe& Ceilings::peak(const std::string& variant,
                                      const std::string& precision) const {
  const auto own = peaks_.find({variant, precision});
  return own != peaks_.end() ? own->second : peaks_.at({variants_.back(), precision});
}

const Ceilings::Probe& Ceilings::stream(double working_set) const {
  // A set that half fits is held to the faster level, so that a share is not overstated.
  const Level& level =
      *std::find_if(levels_.begin(), levels_.end() - 1,
                    [&](const Level& candidate) { return working_set <= 2 * candidate.capacity; });
  return level.read.per_second > level.update.per_second ? level.read : level.update;
}

Json Ceilings::to_json() const {
  Json result{{"threads", threads_},
              {"placement", placement_ == Placement::compact ? "compact" : "spread"}};
  for (const Cpus& cpus : binding_of_team(threads_, placement_)) {
    result["binding"].push_back(format_cpus(cpus));
  }
  for (const std::string& variant : variants_) {
    for (const char* precision : {"f32", "f64"}) {
      result["peak_gflop_per_second"][variant][precision] =
          peak(variant, precision).per_second / 1e9;
    }
  }
  for (const Level& level : levels_) {
    result["bandwidth"].push_back({{"level", level.name},
                                   {"capacity", static_cast<Index>(level.capacity)},
                                   {"read_gbyte_per_second", level.read.per_second / 1e9},
                                   {"update_gbyte_per_second", level.update.per_second / 1e9}});
  }
  return result;
}

}  // namespace hotloop
