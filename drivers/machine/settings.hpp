#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "drivers/machine/topology.hpp"

namespace hotloop {

// Each distinct value of a key.
std::string in_cpuinfo(const std::filesystem::path& root, const char* key);

// "on" or "off", or empty if the system does not tell.
std::string turbo_setting(const std::filesystem::path& root);

// What explains a change in a node's speed: its BIOS, microcode, governor, turbo, huge pages and
// kernel, and whether it is virtual. What the system does not tell is "unknown". `root` is where
// /proc and /sys are found.
std::map<std::string, std::string> node_settings(const Cpus& cpus,
                                                 const std::filesystem::path& root = "/");

}  // namespace hotloop
