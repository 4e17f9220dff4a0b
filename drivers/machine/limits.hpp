// What this process may use, beyond what hwloc knows.
#pragma once

#include <filesystem>
#include <string>

#include "kernels/core/control_groups.hpp"

namespace hotloop {

using kernels::cpu_quota;
using kernels::first_line;

// In bytes, without what the firmware and the kernel keep from the start.
double installed_memory();

// What Slurm has booked for the job on this node, which it may enforce without a control group.
double booked_memory();

// What is free in a NUMA domain, or held only by files. Infinite if the system does not tell.
double domain_memory(int domain);

// The least of free memory and what the control groups have left. Other processes share this.
// `root` is where /proc and /sys are found.
double node_memory(const std::filesystem::path& root = "/");

// The least of that, the address-space limit and what limit_memory() was given.
double available_memory(const std::filesystem::path& root = "/");
void limit_memory(double bytes);

// Refuses unless that many bytes are available.
void require_memory(double bytes, const std::string& what);

}  // namespace hotloop
