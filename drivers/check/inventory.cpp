#include "drivers/check/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drivers/support/text.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

// The firmware and the kernel keep a little, and one module in 24 is 4 %.
constexpr double kMemoryKept = 0.03;

std::ptrdiff_t width_of(const std::string& instruction_set) {
  static const std::vector<std::string> names = variant_names();
  return std::ranges::find(names, instruction_set) - names.begin();
}

bool offers(const std::string& widest, const std::string& wanted) {
  static const std::vector<std::string> built = built_variant_names();
  const bool is_alike = is_among(widest, built) == is_among(wanted, built);  // in architecture
  return is_alike && width_of(widest) >= width_of(wanted);
}

}  // namespace

Inventory typical_inventory(std::vector<Inventory> all) {
  const auto middle = [&](auto Inventory::*member) {
    const auto place = all.begin() + std::ssize(all) / 2;
    std::ranges::nth_element(all, place, {}, member);
    return *place;
  };
  const double memory = middle(&Inventory::memory).memory;
  const Inventory widest =
      std::ranges::max(all, {}, [](const Inventory& one) { return width_of(one.instruction_set); });
  const int cores = std::ranges::max(all, {}, &Inventory::cores).cores;
  std::erase_if(all, [&](const Inventory& one) { return one.cores != cores; });
  Inventory typical = middle(&Inventory::cpus);
  typical.numa_domains = middle(&Inventory::numa_domains).numa_domains;
  typical.memory = memory;
  typical.instruction_set = widest.instruction_set;
  return typical;
}

std::vector<std::string> differences(const Inventory& found, const Inventory& expected,
                                     bool is_promise) {
  std::vector<std::string> texts;
  const auto falls_short = [&](double has, double wanted, double slack = 0) {
    return has < (1 - slack) * wanted || (!is_promise && (1 - slack) * has > wanted);
  };
  const auto count = [&](int Inventory::*member, const char* noun) {
    if (!falls_short(found.*member, expected.*member)) return false;
    texts.push_back(fmt::format("{}, expected {}", counted(found.*member, noun), expected.*member));
    return true;
  };
  if (lowercase(found.processor).find(lowercase(expected.processor)) == std::string::npos) {
    texts.push_back(fmt::format("processor {}, expected {}", found.processor, expected.processor));
  }
  // The others follow from missing cores.
  if (!count(&Inventory::cores, "core")) {
    count(&Inventory::cpus, "CPU");
    count(&Inventory::sockets, "socket");
    count(&Inventory::numa_domains, "NUMA domain");
  }
  if (falls_short(found.memory, expected.memory, kMemoryKept)) {
    texts.push_back(fmt::format("{} of memory, expected {}", format_bytes(found.memory),
                                format_bytes(expected.memory)));
  }
  if (!expected.instruction_set.empty() &&
      !offers(found.instruction_set, expected.instruction_set)) {
    texts.push_back(fmt::format("instruction set {}, expected {}", found.instruction_set,
                                expected.instruction_set));
  }
  return texts;
}

}  // namespace hotloop
