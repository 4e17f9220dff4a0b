#include "drivers/machine/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

double own_memory_limit = HUGE_VAL;

// The folders of this process's group and of its ancestors, all of whose limits apply. A container
// sees its own group at the top, and the deeper folders are then simply missing.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::vector<std::string> controllers = split(fields[1], ',');
    if (!fields[1].empty() && !is_among(controller, controllers)) {
      continue;
    }
    folders.push_back(root / "sys/fs/cgroup" / (fields[1].empty() ? "" : controller));
    const fs::path group = line.substr(fields[0].size() + fields[1].size() + 2);
    for (const fs::path& name : group.relative_path()) folders.push_back(folders.back() / name);
  }
  return folders;
}

}  // namespace

std::string first_line(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> tightest;
  for (const fs::path& group : control_groups(root, "cpu")) {
    std::vector<std::string> limit = split(first_line(group / "cpu.max"), ' ');
    if (limit.size() != 2) {
      limit = {first_line(group / "cpu.cfs_quota_us"), first_line(group / "cpu.cfs_period_us")};
    }
    const auto quota = parse_number<double>(limit[0]);
    const auto period = parse_number<double>(limit[1]);
    if (!quota || !period || *quota <= 0 || *period <= 0) continue;
    tightest = std::min(*quota / *period, tightest.value_or(*quota / *period));
  }
  return tightest;
}

double node_memory(const fs::path& root) {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page;
  std::ifstream meminfo(root / "proc/meminfo");
  for (std::string word; meminfo >> word;) {
    double kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) bytes = kibibytes * 1024;
  }
  for (const fs::path& group : control_groups(root, "memory")) {
    // Beyond memory.high, a process is not killed, but throttled until its times mean nothing.
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      bytes = std::min(bytes, parse_number<double>(first_line(group / file)).value_or(bytes));
    }
  }
  return bytes;
}

void limit_memory(double bytes) { own_memory_limit = bytes; }

double available_memory(const fs::path& root) {
  double bytes = std::min(node_memory(root), own_memory_limit);
  rlimit address_space{};
  if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY) {
    const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
    const std::string mapped_pages = split(first_line(root / "proc/self/statm"), ' ').front();
    const double mapped = parse_number<double>(mapped_pages).value_or(0) * page;
    bytes = std::min(bytes, static_cast<double>(address_space.rlim_cur) - mapped);
  }
  return bytes;
}

void require_memory(double bytes, const std::string& what) {
  const double available = available_memory();
  if (bytes <= available) return;
  throw Refusal("{} needs {} of memory, and {} is available", what, format_bytes(bytes),
                format_bytes(available));
}

}  // namespace hotloop
