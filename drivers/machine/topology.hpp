#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct hwloc_topology;

namespace hotloop {

// Numbered as the operating system does.
using Cpus = std::vector<int>;

// Both use every core before any core's second hardware thread.
enum class Placement {
  compact,  // neighbouring cores, which share caches and memory
  spread    // cores as far apart as there are
};

struct Cache {
  int level;
  std::int64_t bytes;
  int instances;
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
  [[nodiscard]] std::vector<Cache> data_caches() const;
  // How many caches of this level serve these CPUs.
  [[nodiscard]] int caches_serving(int level, const Cpus& cpus) const;
  // One of hwloc's facts about the processor, such as "CPUModel"; empty if unknown.
  [[nodiscard]] std::string processor_fact(const char* name) const;
  // False for a made-up machine, on which nothing can be bound.
  [[nodiscard]] bool is_real() const;

  // One CPU for each thread. They repeat if there are too few.
  [[nodiscard]] Cpus place(int threads, Placement placement) const;

  void bind_this_thread(const Cpus& cpus) const;
  [[nodiscard]] Cpus binding_of_this_thread() const;

 private:
  std::shared_ptr<hwloc_topology> topology_;
};

// As Linux writes it: "0-3,8".
std::string format_cpus(const Cpus& cpus);

}  // namespace hotloop
