// How the ranks on one node share it.
#pragma once

#include <vector>

#include "drivers/machine/topology.hpp"

namespace hotloop {

struct Share {
  Cpus cpus;
  int ranks_on_node = 1;
  double memory = 0;        // in bytes
  bool is_crowded = false;  // another rank has one of these CPUs too
  double part = 1;          // of the CPUs of all ranks on the node, for a check
};

// Each rank's CPUs, within the mask that its launcher gave it. Ranks with the same mask get equally
// many neighbouring cores of it, so that they run the same benchmarks.
std::vector<Cpus> share_out(const Topology& node, const std::vector<Cpus>& masks);

// The share of `masks[rank]`, on this machine as it is now.
Share share_of(std::size_t rank, const std::vector<Cpus>& masks);

// From now on, this process's topology, default threads and available memory are those of `share`.
void confine_to(const Share& share);

}  // namespace hotloop
