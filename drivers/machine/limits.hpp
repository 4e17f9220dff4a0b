// What this process may use, beyond what hwloc knows.
#pragma once

#include <filesystem>
#include <string>

#include "kernels/core/control_groups.hpp"

namespace hotloop {

using kernels::cpu_quota;
using kernels::first_line;

// The least of free memory and the control groups' limits, in bytes. Other processes share this.
// `root` is where /proc and /sys are found.
double node_memory(const std::filesystem::path& root = "/");

// The least of that, the address-space limit and what limit_memory() was given.
double available_memory(const std::filesystem::path& root = "/");
void limit_memory(double bytes);

// Refuses unless that many bytes are available.
void require_memory(double bytes, const std::string& what);

}  // namespace hotloop
