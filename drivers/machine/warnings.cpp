#include "drivers/machine/warnings.hpp"

#include <fmt/format.h>
#include <hotloop/hotloop.h>

#include <chrono>
#include <limits>
#include <thread>

#include "drivers/machine/limits.hpp"
#include "drivers/machine/load.hpp"
#include "drivers/machine/settings.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

// Watched for a moment, because the load average covers other CPUs and remembers a finished build.
double busy_cpus(const fs::path& root, const Cpus& cpus) {
  const LoadWatch watch(root);
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  std::map<int, double> loads = watch.loads();
  double busy = 0;
  for (const int cpu : cpus) busy += loads[cpu];
  return busy;
}

void add_frequency_warnings(const fs::path& root, const Cpus& cpus, std::vector<std::string>& out) {
  const fs::path folder = root / "sys/devices/system/cpu";
  for (const int cpu : cpus) {
    const std::string governor =
        first_line(folder / fmt::format("cpu{}/cpufreq/scaling_governor", cpu));
    if (governor.empty() || governor == "performance") continue;
    out.push_back(fmt::format(
        "frequency scaling is on: CPU {} has the governor '{}', not 'performance'", cpu, governor));
    break;
  }
  if (turbo_setting(root) == "on") {
    out.emplace_back("turbo is on, so the clock depends on temperature and on the cores in use");
  }
}

void add_build_warnings(std::vector<std::string>& out) {
  const std::string flags = hotloop_build_info("flags");
  const std::size_t level = flags.rfind("-O");
  if (level == std::string::npos || flags[level + 2] == '0' || flags[level + 2] == 'g' ||
      lowercase(hotloop_build_info("build_type")) == "debug") {
    out.emplace_back("this is a debug build; use the release preset for timings");
  }
  if (flags.find("-fsanitize") != std::string::npos) {
    out.emplace_back("this build has sanitizers; use the release preset for timings");
  }
}

}  // namespace

bool flushes_to_zero() {
  const volatile double smallest_normal = std::numeric_limits<double>::min();
  const volatile double half = smallest_normal / 2;
  return half * 2 != smallest_normal;
}

std::vector<std::string> measurement_warnings(const fs::path& root) {
  std::vector<std::string> warnings;
  const Topology& topology = Topology::here();
  const Cpus cpus = topology.cpus();
  if (const double busy = busy_cpus(root, cpus); busy >= 0.5) {
    warnings.push_back(
        fmt::format("other work loads {:.1f} of the {} usable CPUs", busy, cpus.size()));
  }
  add_frequency_warnings(root, cpus, warnings);
  add_build_warnings(warnings);
  if (const auto quota = cpu_quota(root); quota && *quota < default_threads()) {
    warnings.push_back(fmt::format("a quota of {:g} CPUs will throttle the run", *quota));
  }
  if (default_threads() > std::ssize(cpus)) {
    warnings.push_back(
        fmt::format("{} threads will share {} CPUs", default_threads(), cpus.size()));
  }
  if (flushes_to_zero()) warnings.emplace_back("a loaded library has switched on flush-to-zero");
  if (!topology.is_real())
    warnings.emplace_back("hwloc's topology is made up, so no thread is bound");
  return warnings;
}

}  // namespace hotloop
