// What this process may use, beyond what hwloc knows.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace hotloop {

// The tightest CPU quota of this process's control groups (version 1 or 2), in CPUs.
// `root` is where /proc and /sys are found.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

// The least of free memory and the control groups' limits, in bytes. Other processes share this.
double node_memory(const std::filesystem::path& root = "/");

// The least of that, the address-space limit and what limit_memory() was given.
double available_memory(const std::filesystem::path& root = "/");
void limit_memory(double bytes);

// Refuses unless that many bytes are available.
void require_memory(double bytes, const std::string& what);

// Empty if the file cannot be read.
std::string first_line(const std::filesystem::path& file);

}  // namespace hotloop
