#include "drivers/machine/team.hpp"

#include <hotloop/hotloop.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/worker.hpp"

namespace hotloop {
namespace {

constexpr const char* kByHwloc = "hwloc";
constexpr const char* kByNobody = "none";

int quota_sharers = 1;
// The runtime made its places from the wider mask, and would put every rank on the same ones.
bool places_are_stale = false;
bool placement_is_given = false;

std::string setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

// A sandbox may forbid it.
bool can_bind() {
  static const bool can = Topology::here().bind_this_thread(binding_of_this_thread());
  return can;
}

// Only the runtime knows which variables it reads.
bool runtime_is_in_charge() {
  return omp_get_proc_bind() != omp_proc_bind_false && !places_are_stale;
}

std::string runtime_binder() {
  // As under OMP_PLACES=sockets, on one socket.
  if (omp_get_num_places() == 0 || omp_get_place_num_procs(0) >= omp_get_num_procs()) {
    return kByNobody;
  }
  for (const char* variable :
       {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"}) {
    if (!setting(variable).empty()) return variable;
  }
  return "OpenMP";
}

// Each thread binds itself to `wanted(rank)`, unless that is empty.
std::vector<Cpus> start_team(int threads, const std::function<Cpus(int rank)>& wanted) {
  hotloop_insist_on_threads();  // the default is within any quota, and a given count must hold
  std::vector<Cpus> bindings(threads);
  on_whole_team(threads, [&](int rank) {
    if (const Cpus cpus = wanted(rank); !cpus.empty()) Topology::here().bind_this_thread(cpus);
    bindings[rank] = binding_of_this_thread();
  });
  return bindings;
}

std::vector<Cpus> place_team(int threads, Placement placement) {
  const Cpus places = Topology::here().place(threads, placement);
  std::vector<Cpus> bindings = start_team(threads, [&](int rank) { return Cpus{places[rank]}; });
  for (int rank = 0; rank < threads; ++rank) {
    if (bindings[rank] == Cpus{places[rank]}) continue;
    throw Refusal("a thread cannot be bound to CPU {}; OMP_PROC_BIND=false leaves threads unbound",
                  places[rank]);
  }
  return bindings;
}

std::vector<Cpus> follow_runtime(int threads) {
  std::vector<Cpus> bindings = start_team(threads, [](int) { return Cpus{}; });
  if (const int cpus = cpus_granted(bindings); cpus < std::min(threads, omp_get_num_procs())) {
    throw Refusal("{} crowds {} threads onto {} of the {} CPUs; change it, or ask for fewer",
                  runtime_binder(), threads, cpus, omp_get_num_procs());
  }
  return bindings;
}

std::vector<Cpus> start_free_team(int threads) {
  return start_team(threads, [](int) { return Topology::here().cpus(); });
}

}  // namespace

int thread_limit() { return omp_get_max_active_levels() == 0 ? 1 : omp_get_thread_limit(); }

int threads_within(int cores, std::optional<double> quota, int processes) {
  return quota ? std::clamp(static_cast<int>(*quota / processes), 1, cores) : cores;
}

int within_quota(int cpus) {
  static const std::optional<double> quota = cpu_quota();
  return threads_within(cpus, quota, quota_sharers);
}

int default_threads() {
  // Once, because omp_get_max_threads() follows every later choice.
  static const int asked = setting("OMP_NUM_THREADS").empty() ? 0 : omp_get_max_threads();
  const int cores = within_quota(Topology::here().cores());
  const int count = std::min(asked > 0 ? asked : cores, thread_limit());
  if (count > kMostThreads) {
    throw Refusal("OMP_NUM_THREADS is {}, and at most {} are supported", count, kMostThreads);
  }
  return count;
}

void confine_teams(const Cpus& cpus, int processes) {
  quota_sharers = processes;
  places_are_stale = cpus != Topology::here().cpus();
  Topology::confine_here(cpus);
  Topology::here().bind_this_thread(cpus);
}

void insist_on_placement() {
  if (!can_bind()) {
    throw Refusal("--placement cannot be had: {}",
                  Topology::here().is_real()
                      ? "the system lets no thread be bound"
                      : "hwloc's topology is made up; if it is true, set HWLOC_THISSYSTEM=1");
  }
  placement_is_given = true;
}

std::string binder() {
  if (placement_is_given) return kByHwloc;
  if (runtime_is_in_charge()) return runtime_binder();
  // The runtime does not tell this from its default.
  const bool is_forbidden = lowercase(setting("OMP_PROC_BIND")).find("false") != std::string::npos;
  return is_forbidden || !can_bind() ? kByNobody : kByHwloc;
}

void on_whole_team(int threads, const std::function<void(int rank)>& work) {
  omp_set_dynamic(0);  // or the team could shrink in any later region
  omp_set_num_threads(threads);
  int granted = 0;
#pragma omp parallel reduction(+ : granted)
  {
    work(omp_get_thread_num());
    ++granted;
  }
  if (granted == threads) return;
  throw Refusal(
      "OpenMP grants {} of {} threads; see OMP_THREAD_LIMIT and OMP_MAX_ACTIVE_LEVELS, or ask for "
      "fewer",
      granted, threads);
}

std::vector<Cpus> bind_team(int threads, Placement placement) {
  const std::string by = binder();
  if (by == kByHwloc) return place_team(threads, placement);
  return by == kByNobody ? start_free_team(threads) : follow_runtime(threads);
}

BorrowedTeam::BorrowedTeam(int threads, Placement placement)
    : binding(bind_team(threads, placement)) {}

BorrowedTeam::~BorrowedTeam() {
  omp_pause_resource_all(omp_pause_soft);
  if (binder() == kByHwloc) Topology::here().bind_this_thread(Topology::here().cpus());
}

const std::vector<Cpus>& binding_of_team(int threads, Placement placement) {
  static std::map<std::pair<int, Placement>, std::vector<Cpus>> known;
  std::vector<Cpus>& binding = known[{threads, placement}];
  if (binding.empty()) binding = BorrowedTeam(threads, placement).binding;
  return binding;
}

void free_team(int threads) { start_free_team(threads); }

void rehearse_team(int threads, void (*start_team)(int)) {
  if (threads == 1) return;
  Worker worker([&](Supervisor&) { start_team(threads); }, Worker::quiet);
  worker.start();
  worker.dismiss();
  if (worker.end().kind == Worker::End::done) return;
  if (worker.end().kind == Worker::End::refusal) throw Refusal("{}", worker.end().how);
  throw Refusal(
      "the system cannot start {} threads; ask for fewer, or see OMP_STACKSIZE and ulimit's -s, "
      "-v and -u",
      threads);
}

int cpus_granted(std::vector<Cpus> bindings) {
  // The narrowest choose first, which is exact if the sets are nested or apart, as a machine's are.
  std::stable_sort(bindings.begin(), bindings.end(),
                   [](const Cpus& x, const Cpus& y) { return x.size() < y.size(); });
  std::set<int> taken;
  for (const Cpus& cpus : bindings) {
    const auto is_free = [&](int cpu) { return !taken.contains(cpu); };
    const auto found = std::find_if(cpus.begin(), cpus.end(), is_free);
    if (found != cpus.end()) taken.insert(*found);
  }
  return static_cast<int>(taken.size());
}

}  // namespace hotloop
