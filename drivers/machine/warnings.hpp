#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hotloop {

// Whatever would spoil a measurement now. `root` is where /proc and /sys are found.
std::vector<std::string> measurement_warnings(const std::filesystem::path& root = "/");

// Whether this thread's arithmetic turns subnormal numbers into zero.
bool flushes_to_zero();

}  // namespace hotloop
