#include "drivers/machine/settings.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "drivers/machine/limits.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Every value, if the CPUs differ.
std::string of_cpus(const Cpus& cpus, const std::filesystem::path& folder, const char* file) {
  std::set<std::string> values;
  for (const int cpu : cpus) values.insert(first_line(folder / fmt::format("cpu{}", cpu) / file));
  values.erase("");
  return join({values.begin(), values.end()});
}

// Of "always [madvise] never".
std::string chosen_word(const std::string& line) { return split(split(line, '[').back(), ']')[0]; }

}  // namespace

std::string in_cpuinfo(const std::filesystem::path& root, const char* key) {
  std::set<std::string> values;
  std::ifstream cpuinfo(root / "proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with(key))
      values.insert(line.substr(std::min(line.find(':'), line.size() - 2) + 2));
  }
  return join({values.begin(), values.end()});
}

std::string turbo_setting(const std::filesystem::path& root) {
  const std::filesystem::path folder = root / "sys/devices/system/cpu";
  const std::string no_turbo = first_line(folder / "intel_pstate/no_turbo");
  const std::string boost = first_line(folder / "cpufreq/boost");
  if (no_turbo == "0" || boost == "1") return "on";
  return no_turbo.empty() && boost.empty() ? "" : "off";
}

std::map<std::string, std::string> node_settings(const Cpus& cpus,
                                                 const std::filesystem::path& root) {
  const std::filesystem::path folder = root / "sys/devices/system/cpu";
  const std::string flags = in_cpuinfo(root, "flags");
  std::map<std::string, std::string> settings{
      {"bios", first_line(root / "sys/class/dmi/id/bios_version")},
      {"microcode", in_cpuinfo(root, "microcode")},
      {"virtual", flags.empty()                               ? ""
                  : is_among("hypervisor", split(flags, ' ')) ? "yes"
                                                              : "no"},
      {"governor", of_cpus(cpus, folder, "cpufreq/scaling_governor")},
      {"turbo", turbo_setting(root)},
      {"huge_pages", chosen_word(first_line(root / "sys/kernel/mm/transparent_hugepage/enabled"))},
      {"reserved_huge_pages", first_line(root / "proc/sys/vm/nr_hugepages")},
      {"kernel", first_line(root / "proc/sys/kernel/osrelease")}};
  for (auto& [name, value] : settings) {
    if (value.empty()) value = "unknown";
  }
  return settings;
}

}  // namespace hotloop
