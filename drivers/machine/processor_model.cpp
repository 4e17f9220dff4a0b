#include "drivers/machine/processor_model.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <map>

#include "drivers/machine/settings.hpp"
#include "drivers/machine/topology.hpp"

namespace hotloop {
namespace {

// An Arm processor has no name, only the numbers of its maker and of its part. hwloc 2.9 does
// not read them on AArch64.
void describe_arm(const std::filesystem::path& root, ProcessorModel& model) {
  static const std::map<std::string, std::string> kMakers{
      {"0x41", "Arm"},    {"0x43", "Cavium"},    {"0x46", "Fujitsu"},
      {"0x4e", "NVIDIA"}, {"0x48", "HiSilicon"}, {"0xc0", "Ampere"}};
  static const std::map<std::string, std::string> kNeoverses{{"0xd0c", "N1"}, {"0xd49", "N2"},
                                                             {"0xd8e", "N3"}, {"0xd40", "V1"},
                                                             {"0xd4f", "V2"}, {"0xd84", "V3"}};
  model.family = in_cpuinfo(root, "CPU implementer");
  model.model = in_cpuinfo(root, "CPU part");
  model.stepping =
      fmt::format("{}.{}", in_cpuinfo(root, "CPU variant"), in_cpuinfo(root, "CPU revision"));
  model.vendor = kMakers.contains(model.family) ? kMakers.at(model.family) : model.family;
  model.name = model.vendor == "Arm" && kNeoverses.contains(model.model)
                   ? "Arm Neoverse " + kNeoverses.at(model.model)
                   : fmt::format("{} part {}", model.vendor, model.model);
}

}  // namespace

ProcessorModel processor_model(const std::filesystem::path& root) {
  const Topology& topology = Topology::here();
  utsname system{};
  uname(&system);
  ProcessorModel model{
      topology.processor_fact("CPUModel"),        topology.processor_fact("CPUVendor"),
      topology.processor_fact("CPUFamilyNumber"), topology.processor_fact("CPUModelNumber"),
      topology.processor_fact("CPUStepping"),     system.machine};
  if (!in_cpuinfo(root, "CPU part").empty()) describe_arm(root, model);
  model.name.erase(model.name.find_last_not_of(' ') + 1);
  if (model.name.empty()) model.name = model.architecture;
  return model;
}

}  // namespace hotloop
