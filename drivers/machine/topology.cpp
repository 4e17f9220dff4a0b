#include "drivers/machine/topology.hpp"

#include <hwloc.h>
#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

constexpr int kMostCpus = 8192;  // that Linux can be built for
using Mask = std::array<cpu_set_t, kMostCpus / CPU_SETSIZE>;

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap to_bitmap(const Cpus& cpus) {
  Bitmap bitmap(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  for (const int cpu : cpus) hwloc_bitmap_set(bitmap.get(), cpu);
  return bitmap;
}

Cpus to_cpus(hwloc_const_bitmap_t bitmap) {
  Cpus cpus;
  for (int cpu = hwloc_bitmap_first(bitmap); cpu >= 0; cpu = hwloc_bitmap_next(bitmap, cpu)) {
    cpus.push_back(cpu);
  }
  return cpus;
}

// Restricting a topology leaves objects that have memory but no CPU.
std::vector<hwloc_obj_t> objects(hwloc_topology_t topology, hwloc_obj_type_t type) {
  std::vector<hwloc_obj_t> found;
  hwloc_obj_t object = nullptr;
  while ((object = hwloc_get_next_obj_by_type(topology, type, object)) != nullptr) {
    if (hwloc_bitmap_iszero(object->cpuset) == 0) found.push_back(object);
  }
  return found;
}

std::vector<hwloc_obj_t> cores_of(hwloc_topology_t topology) {
  const std::vector<hwloc_obj_t> cores = objects(topology, HWLOC_OBJ_CORE);
  return cores.empty() ? objects(topology, HWLOC_OBJ_PU) : cores;
}

std::vector<Cpus> cpus_of(const std::vector<hwloc_obj_t>& cores) {
  std::vector<Cpus> cpus;
  cpus.reserve(cores.size());
  for (hwloc_obj_t core : cores) cpus.push_back(to_cpus(core->cpuset));
  return cpus;
}

// From the nearest level.
std::vector<hwloc_obj_t> caches_of(hwloc_topology_t topology) {
  std::vector<hwloc_obj_t> caches;
  for (const auto level :
       {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
    for (hwloc_obj_t cache : objects(topology, level)) {
      if (cache->attr->cache.size > 0) caches.push_back(cache);
    }
  }
  return caches;
}

CoreKind kind_at(hwloc_topology_t topology, int index) {
  const Bitmap cpus = to_bitmap({});
  unsigned count = 0;
  hwloc_info_s* facts = nullptr;
  hwloc_cpukinds_get_info(topology, index, cpus.get(), nullptr, &count, &facts, 0);
  CoreKind kind{"", to_cpus(cpus.get())};
  for (unsigned i = 0; i < count; ++i) {
    if (facts[i].name == std::string_view("CoreType")) kind.type = facts[i].value;
  }
  return kind;
}

// With OMP_PROC_BIND, the runtime pins the main thread before main(), and only its places still
// tell what the mask was.
Cpus starting_mask() {
  Cpus cpus = binding_of_this_thread();
  for (int place = 0; place < omp_get_num_places(); ++place) {
    Cpus members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    cpus.insert(cpus.end(), members.begin(), members.end());
  }
  return cpus;
}

// hwloc itself would silently take the real machine instead.
void require_readable(const char* variable, int (*set_source)(hwloc_topology_t, const char*)) {
  const char* source = std::getenv(variable);
  hwloc_topology_t probe = nullptr;
  if (source == nullptr || *source == '\0' || hwloc_topology_init(&probe) != 0) return;
  const bool is_readable = set_source(probe, source) == 0;
  hwloc_topology_destroy(probe);
  if (!is_readable) throw Refusal("hwloc cannot read {}={}", variable, source);
}

Topology& usable_machine() {
  static Topology topology = [] {
    require_readable("HWLOC_SYNTHETIC", hwloc_topology_set_synthetic);
    require_readable("HWLOC_XMLFILE", hwloc_topology_set_xml);
    const Topology whole(std::nullopt);
    const Cpus mask = whole.is_real() ? starting_mask() : Cpus{};
    return mask.empty() ? whole : Topology(mask);
  }();
  return topology;
}

std::vector<hwloc_obj_t> cores_within(hwloc_const_bitmap_t cpus, std::vector<hwloc_obj_t> cores) {
  std::erase_if(cores, [&](hwloc_obj_t core) {
    return hwloc_bitmap_isset(cpus, hwloc_bitmap_first(core->cpuset)) == 0;
  });
  return cores;
}

// Chooses `count` of the `cores` under `object`, as evenly among its children as their sizes allow.
void spread(hwloc_obj_t object, const std::vector<hwloc_obj_t>& cores, std::size_t count,
            std::vector<hwloc_obj_t>& chosen) {
  if (count == cores.size()) chosen.insert(chosen.end(), cores.begin(), cores.end());
  if (count == cores.size() || count == 0) return;
  std::vector<std::vector<hwloc_obj_t>> below;
  below.reserve(object->arity);
  for (unsigned i = 0; i < object->arity; ++i) {
    below.push_back(cores_within(object->children[i]->cpuset, cores));
  }
  std::vector<std::size_t> counts(below.size());
  while (count > 0) {
    std::vector<std::size_t> with_room;
    for (std::size_t i = 0; i < below.size(); ++i) {
      if (counts[i] < below[i].size()) with_room.push_back(i);
    }
    const std::size_t dealt = std::min(count, with_room.size());
    for (std::size_t i = 0; i < dealt; ++i) ++counts[with_room[i * with_room.size() / dealt]];
    count -= dealt;
  }
  for (unsigned i = 0; i < object->arity; ++i) {
    spread(object->children[i], below[i], counts[i], chosen);
  }
}

}  // namespace

Topology::Topology(const std::optional<Cpus>& allowed, const std::string& synthetic) {
  hwloc_topology_t raw = nullptr;
  if (hwloc_topology_init(&raw) != 0) throw Refusal("hwloc cannot start");
  topology_.reset(raw, hwloc_topology_destroy);
  if ((!synthetic.empty() && hwloc_topology_set_synthetic(raw, synthetic.c_str()) != 0) ||
      hwloc_topology_load(raw) != 0 ||
      (allowed && hwloc_topology_restrict(raw, to_bitmap(*allowed).get(), 0) != 0)) {
    throw Refusal("hwloc cannot read this machine's topology");
  }
}

const Topology& Topology::here() { return usable_machine(); }

void Topology::confine_here(const Cpus& cpus) { usable_machine() = here().within(cpus); }

Topology Topology::within(const Cpus& allowed) const {
  hwloc_topology_t raw = nullptr;
  if (hwloc_topology_dup(&raw, topology_.get()) != 0) throw std::bad_alloc();
  Topology part = *this;
  part.topology_.reset(raw, hwloc_topology_destroy);
  if (hwloc_topology_restrict(raw, to_bitmap(allowed).get(), 0) != 0) {
    throw Refusal("this process may use none of the CPUs {}", format_cpus(allowed));
  }
  return part;
}

int Topology::packages() const {
  return static_cast<int>(objects(topology_.get(), HWLOC_OBJ_PACKAGE).size());
}

int Topology::numa_nodes() const {
  return static_cast<int>(objects(topology_.get(), HWLOC_OBJ_NUMANODE).size());
}

int Topology::cores() const { return static_cast<int>(cores_of(topology_.get()).size()); }

Cpus Topology::cpus() const { return to_cpus(hwloc_get_root_obj(topology_.get())->cpuset); }

std::vector<Cpus> Topology::cpus_by_core() const { return cpus_of(cores_of(topology_.get())); }

std::vector<CoreKind> Topology::core_kinds() const {
  std::vector<CoreKind> kinds;
  Cpus rest = cpus();
  // hwloc lists them from the slowest.
  for (int index = hwloc_cpukinds_get_nr(topology_.get(), 0) - 1; index >= 0; --index) {
    CoreKind kind = kind_at(topology_.get(), index);
    std::erase_if(
        rest, [&](int cpu) { return std::binary_search(kind.cpus.begin(), kind.cpus.end(), cpu); });
    // To hwloc, cores of one type that boost a little higher are another kind.
    if (!kinds.empty() && !kind.type.empty() && kinds.back().type == kind.type) {
      Cpus& merged = kinds.back().cpus;
      merged.insert(merged.end(), kind.cpus.begin(), kind.cpus.end());
      std::sort(merged.begin(), merged.end());
    } else {
      kinds.push_back(std::move(kind));
    }
  }
  if (!rest.empty()) kinds.push_back({"", rest});
  return kinds;
}

std::vector<Cache> Topology::data_caches() const {
  std::vector<Cache> caches;
  for (hwloc_obj_t object : caches_of(topology_.get())) {
    const Cache cache{static_cast<int>(object->attr->cache.depth),
                      static_cast<std::int64_t>(object->attr->cache.size), 1};
    const auto like = std::find_if(caches.begin(), caches.end(), [&](const Cache& other) {
      return other.level == cache.level && other.bytes == cache.bytes;
    });
    if (like == caches.end()) {
      caches.push_back(cache);
    } else {
      ++like->instances;
    }
  }
  return caches;
}

std::map<int, std::int64_t> Topology::cache_capacities(const Cpus& cpus) const {
  const Bitmap wanted = to_bitmap(cpus);
  std::map<int, std::int64_t> capacities;
  for (hwloc_obj_t cache : caches_of(topology_.get())) {
    if (hwloc_bitmap_intersects(cache->cpuset, wanted.get()) == 0) continue;
    capacities[static_cast<int>(cache->attr->cache.depth)] +=
        static_cast<std::int64_t>(cache->attr->cache.size);
  }
  return capacities;
}

std::string Topology::processor_fact(const char* name) const {
  for (hwloc_obj_t object = cores_of(topology_.get()).front(); object != nullptr;
       object = object->parent) {
    if (const char* value = hwloc_obj_get_info_by_name(object, name)) return value;
  }
  return "";
}

bool Topology::is_real() const { return hwloc_topology_is_thissystem(topology_.get()) != 0; }

Cpus Topology::place(int threads, Placement placement) const {
  std::vector<hwloc_obj_t> chosen;
  for (const CoreKind& kind : core_kinds()) {
    std::vector<hwloc_obj_t> cores =
        cores_within(to_bitmap(kind.cpus).get(), cores_of(topology_.get()));
    const std::size_t count = std::min(threads - chosen.size(), cores.size());
    if (placement == Placement::spread) {
      spread(hwloc_get_root_obj(topology_.get()), cores, count, chosen);
    } else {
      cores.resize(count);  // hwloc lists neighbours next to each other
      chosen.insert(chosen.end(), cores.begin(), cores.end());
    }
  }
  const std::vector<Cpus> siblings = cpus_of(chosen);
  Cpus order;
  for (std::size_t sibling = 0; std::ssize(order) < threads; ++sibling) {
    const std::size_t before = order.size();
    for (const Cpus& core : siblings) {
      if (sibling < core.size()) order.push_back(core[sibling]);
    }
    if (order.size() == before) break;
  }
  Cpus places(threads);
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = order[i % order.size()];
  return places;
}

bool Topology::bind_this_thread(const Cpus& cpus) const {
  return is_real() &&
         hwloc_set_cpubind(topology_.get(), to_bitmap(cpus).get(), HWLOC_CPUBIND_THREAD) == 0;
}

Cpus binding_of_this_thread() {
  Mask mask{};
  sched_getaffinity(0, sizeof(mask), mask.data());
  Cpus cpus;
  const int count = CPU_COUNT_S(sizeof(mask), mask.data());
  for (int cpu = 0; std::ssize(cpus) < count; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof(mask), mask.data()) != 0) cpus.push_back(cpu);
  }
  return cpus;
}

void set_binding(const Cpus& cpus, int thread_id) {
  Mask mask{};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof(mask), mask.data());
  sched_setaffinity(thread_id, sizeof(mask), mask.data());
}

std::string format_cpus(const Cpus& cpus) {
  char* text = nullptr;
  if (hwloc_bitmap_list_asprintf(&text, to_bitmap(cpus).get()) < 0) throw std::bad_alloc();
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text;
}

}  // namespace hotloop
