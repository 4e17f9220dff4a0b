#include "drivers/machine/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

double own_memory_limit = HUGE_VAL;

// Of a file whose lines each have a word and a number.
std::map<std::string, double> figures_in(const fs::path& path) {
  std::map<std::string, double> figures;
  std::ifstream file(path);
  double figure = 0;
  for (std::string word; file >> word >> figure; std::getline(file, word)) figures[word] = figure;
  return figures;
}

}  // namespace

double installed_memory() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double booked_memory() {
  const auto number = [](const char* variable) {
    const char* text = std::getenv(variable);
    return parse_number<double>(text != nullptr ? text : "").value_or(0);
  };
  double mebibytes = number("SLURM_MEM_PER_NODE");
  if (mebibytes == 0) mebibytes = number("SLURM_MEM_PER_CPU") * number("SLURM_CPUS_ON_NODE");
  return mebibytes > 0 ? mebibytes * (1 << 20) : HUGE_VAL;
}

double domain_memory(int domain) {
  std::ifstream file(fmt::format("/sys/devices/system/node/node{}/meminfo", domain));
  double kibibytes = 0;
  for (std::string word; file >> word;) {
    double figure = 0;
    if (is_among(word, {"MemFree:", "Active(file):", "Inactive(file):"}) && file >> figure)
      kibibytes += figure;
  }
  return kibibytes > 0 ? 1024 * kibibytes : HUGE_VAL;
}

double node_memory(const fs::path& root) {
  const auto meminfo = figures_in(root / "proc/meminfo");
  const auto free = meminfo.find("MemAvailable:");
  double bytes = free != meminfo.end() ? free->second * 1024 : installed_memory();
  for (const fs::path group : kernels::control_groups(root, "memory")) {
    // Files in the cache make room, and so do not count.
    auto use = figures_in(group / "memory.stat");
    const bool is_version_1 = use.contains("total_rss");
    const double used =
        is_version_1 ? use["total_rss"] + use["total_shmem"] : use["anon"] + use["shmem"];
    // Beyond memory.high, a process is not killed, but throttled until its times mean nothing.
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      const double limit = parse_number<double>(first_line(group / file)).value_or(HUGE_VAL);
      bytes = std::min(bytes, std::max(limit - used, 0.0));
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
