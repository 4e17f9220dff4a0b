#include "drivers/machine/topology.hpp"

#include <hwloc.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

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

std::vector<hwloc_obj_t> caches_of(hwloc_topology_t topology, int level) {
  return objects(topology, static_cast<hwloc_obj_type_t>(HWLOC_OBJ_L1CACHE + level - 1));
}

// With OMP_PROC_BIND, the runtime pins the main thread before main(), and only its places still
// tell what the mask was.
Cpus starting_mask(const Topology& whole) {
  Cpus cpus = whole.binding_of_this_thread();
  for (int place = 0; place < omp_get_num_places(); ++place) {
    Cpus members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    cpus.insert(cpus.end(), members.begin(), members.end());
  }
  return cpus;
}

Topology& usable_machine() {
  static Topology topology = [] {
    const Topology whole(std::nullopt);
    const Cpus mask = whole.is_real() ? starting_mask(whole) : Cpus{};
    return mask.empty() ? whole : Topology(mask);
  }();
  return topology;
}

std::vector<hwloc_obj_t> cores_under(hwloc_obj_t object, std::vector<hwloc_obj_t> cores) {
  std::erase_if(cores, [&](hwloc_obj_t core) {
    return hwloc_bitmap_isincluded(core->cpuset, object->cpuset) == 0;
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
    below.push_back(cores_under(object->children[i], cores));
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

std::vector<Cache> Topology::data_caches() const {
  std::vector<Cache> caches;
  for (int level = 1; level <= 4; ++level) {
    const std::vector<hwloc_obj_t> found = caches_of(topology_.get(), level);
    if (found.empty() || found.front()->attr->cache.size == 0) continue;
    caches.push_back({level, static_cast<std::int64_t>(found.front()->attr->cache.size),
                      static_cast<int>(found.size())});
  }
  return caches;
}

int Topology::caches_serving(int level, const Cpus& cpus) const {
  const Bitmap wanted = to_bitmap(cpus);
  int count = 0;
  for (hwloc_obj_t cache : caches_of(topology_.get(), level)) {
    count += hwloc_bitmap_intersects(cache->cpuset, wanted.get());
  }
  return count;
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
  const std::vector<hwloc_obj_t> cores = cores_of(topology_.get());
  const std::size_t count = std::min<std::size_t>(threads, cores.size());
  std::vector<hwloc_obj_t> chosen;
  if (placement == Placement::spread) {
    spread(hwloc_get_root_obj(topology_.get()), cores, count, chosen);
  } else {
    chosen = cores;  // hwloc lists neighbours next to each other
    chosen.resize(count);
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

// A failure is not fatal: results record the binding that the threads really have.
void Topology::bind_this_thread(const Cpus& cpus) const {
  hwloc_set_cpubind(topology_.get(), to_bitmap(cpus).get(), HWLOC_CPUBIND_THREAD);
}

Cpus Topology::binding_of_this_thread() const {
  const Bitmap bitmap = to_bitmap({});
  hwloc_get_cpubind(topology_.get(), bitmap.get(), HWLOC_CPUBIND_THREAD);
  return to_cpus(bitmap.get());
}

std::string format_cpus(const Cpus& cpus) {
  char* text = nullptr;
  if (hwloc_bitmap_list_asprintf(&text, to_bitmap(cpus).get()) < 0) throw std::bad_alloc();
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text;
}

}  // namespace hotloop
