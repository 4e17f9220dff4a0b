#include "drivers/machine/seats.hpp"

#include <hwloc.h>

#include <memory>
#include <vector>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// To hwloc, cores that boost a little higher than their fellows are another kind.
std::vector<std::string> names_of_kinds(hwloc_topology_t topology) {
  constexpr double kAlike = 0.9;
  std::vector<std::string> names(std::max(hwloc_cpukinds_get_nr(topology, 0), 0));
  double leading_clock = HUGE_VAL;
  for (std::size_t index = names.size(); index-- > 0;) {  // from the fastest
    unsigned count = 0;
    hwloc_info_s* list = nullptr;
    hwloc_cpukinds_get_info(topology, index, nullptr, nullptr, &count, &list, 0);
    std::map<std::string, std::string> facts;
    for (unsigned i = 0; i < count; ++i) facts[list[i].name] = list[i].value;
    const double clock = parse_number<double>(facts["FrequencyMaxMHz"]).value_or(0);
    if (clock < kAlike * leading_clock) leading_clock = clock;
    names[index] = !facts["CoreType"].empty() ? facts["CoreType"]
                   : clock > 0                ? fmt::format("{:g} MHz", leading_clock)
                                              : fmt::format("kind {}", index);
  }
  return names;
}

Seat seat_of(hwloc_obj_t cpu, std::vector<std::string> traits) {
  const auto number = static_cast<int>(cpu->os_index);
  Seat seat{.core = number, .kind = "", .cache = number};
  bool has_domain = false;
  for (hwloc_obj_t above = cpu; above != nullptr; above = above->parent) {
    const int first = hwloc_bitmap_first(above->cpuset);
    if (above->type == HWLOC_OBJ_CORE) seat.core = first;
    if (above->type == HWLOC_OBJ_PACKAGE) {
      const bool is_numbered = above->os_index != HWLOC_UNKNOWN_INDEX;
      seat.socket = static_cast<int>(is_numbered ? above->os_index : above->logical_index);
    }
    if (hwloc_obj_type_is_dcache(above->type) != 0) {
      seat.cache = first;
      seat.cache_bytes = static_cast<double>(above->attr->cache.size);
      traits.push_back(
          fmt::format("L{} {}", above->attr->cache.depth, format_bytes(seat.cache_bytes)));
    }
    if (above->memory_first_child != nullptr && !std::exchange(has_domain, true)) {
      seat.domain = hwloc_bitmap_first(above->memory_first_child->nodeset);
    }
  }
  seat.kind = join(traits);
  return seat;
}

}  // namespace

std::map<int, Seat> machine_seats() {
  hwloc_topology_t topology = nullptr;
  if (hwloc_topology_init(&topology) != 0) throw Refusal("hwloc cannot start");
  const std::shared_ptr<hwloc_topology> owner(topology, hwloc_topology_destroy);
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  if (hwloc_topology_load(topology) != 0)
    throw Refusal("hwloc cannot read this machine's topology");
  const std::vector<std::string> kinds = names_of_kinds(topology);
  std::map<int, Seat> seats;
  hwloc_obj_t cpu = nullptr;
  while ((cpu = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, cpu)) != nullptr) {
    const int kind = kinds.size() > 1 ? hwloc_cpukinds_get_by_cpuset(topology, cpu->cpuset, 0) : -1;
    seats[static_cast<int>(cpu->os_index)] =
        seat_of(cpu, kind < 0 ? std::vector<std::string>{} : std::vector{kinds[kind]});
  }
  return seats;
}

}  // namespace hotloop
