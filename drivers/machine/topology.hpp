#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct hwloc_topology;

namespace hotloop {

// Numbered as the operating system does.
using Cpus = std::vector<int>;

// Both use the fastest kind of core first, and every core before any core's second hardware thread.
enum class Placement {
  compact,  // neighbouring cores, which share caches and memory
  spread    // cores as far apart as there are
};

struct Cache {
  int level;
  std::int64_t bytes;
  int instances;
};

// A hybrid processor has several.
struct CoreKind {
  std::string type;  // such as IntelAtom; empty if hwloc has no name for it
  Cpus cpus;
};

// The part of a machine that a process may use, as hwloc sees it.
class Topology {
 public:
  // Keeps only the `allowed` CPUs, if given. `synthetic` describes a made-up machine to hwloc.
  explicit Topology(const std::optional<Cpus>& allowed, const std::string& synthetic = "");

  // This machine, within the affinity mask and cpuset that the process was started with.
  static const Topology& here();
  // Narrows here() to these CPUs.
  static void confine_here(const Cpus& cpus);

  [[nodiscard]] Topology within(const Cpus& allowed) const;

  [[nodiscard]] int packages() const;
  [[nodiscard]] int numa_nodes() const;
  [[nodiscard]] int cores() const;
  [[nodiscard]] Cpus cpus() const;
  // Neighbours are next to each other.
  [[nodiscard]] std::vector<Cpus> cpus_by_core() const;
  // The fastest first, if hwloc knows which that is.
  [[nodiscard]] std::vector<CoreKind> core_kinds() const;
  // One for each level and size, from the nearest.
  [[nodiscard]] std::vector<Cache> data_caches() const;
  // By level, the bytes of all caches that serve these CPUs.
  [[nodiscard]] std::map<int, std::int64_t> cache_capacities(const Cpus& cpus) const;
  // One of hwloc's facts about the processor, such as "CPUModel"; empty if unknown.
  [[nodiscard]] std::string processor_fact(const char* name) const;
  // False for a made-up machine, on which nothing can be bound.
  [[nodiscard]] bool is_real() const;

  // One CPU for each thread. They repeat if there are too few.
  [[nodiscard]] Cpus place(int threads, Placement placement) const;

  // False if the machine is made up, or the system refuses.
  bool bind_this_thread(const Cpus& cpus) const;  // NOLINT(modernize-use-nodiscard): few care

 private:
  std::shared_ptr<hwloc_topology> topology_;
};

// Asks the system, since hwloc answers within its topology, which may be narrower or made up.
Cpus binding_of_this_thread();

// Needs no topology, which is slow to load on a large node. For CPUs that the system has reported.
void set_binding(const Cpus& cpus, int thread_id = 0);

// As Linux writes it: "0-3,8".
std::string format_cpus(const Cpus& cpus);

}  // namespace hotloop
