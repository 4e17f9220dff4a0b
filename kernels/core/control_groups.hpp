// Limits that Linux's control groups, of version 1 or 2, put on this process.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hotloop::kernels {

// Without its line break. Empty if the file cannot be read.
std::string first_line(const std::string& file);

// The folders of this process's group and of its ancestors, all of whose limits apply. A container
// sees its own group at the top, and the deeper folders are then simply missing. `root` stands for
// the root of the file system.
std::vector<std::string> control_groups(const std::string& root, const std::string& controller);

// How many CPUs' worth of time the process may use.
std::optional<double> cpu_quota(const std::string& root = "");

}  // namespace hotloop::kernels
