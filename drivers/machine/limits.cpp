#include "drivers/machine/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

double own_memory_limit = HUGE_VAL;

}  // namespace

double node_memory(const fs::path& root) {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page;
  std::ifstream meminfo(root / "proc/meminfo");
  for (std::string word; meminfo >> word;) {
    double kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) bytes = kibibytes * 1024;
  }
  for (const fs::path group : kernels::control_groups(root, "memory")) {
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
