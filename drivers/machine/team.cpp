#include "drivers/machine/team.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

int quota_sharers = 1;
// The runtime made its places from the wider mask, and would put every rank on the same ones.
bool places_are_stale = false;

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

int threads_within(int cores, std::optional<double> quota, int processes) {
  return quota ? std::clamp(static_cast<int>(*quota / processes), 1, cores) : cores;
}

int default_threads() {
  // Once, because omp_get_max_threads() follows every later choice.
  static const int asked = is_set("OMP_NUM_THREADS") ? omp_get_max_threads() : 0;
  static const std::optional<double> quota = cpu_quota();
  const int cores = Topology::here().cores();
  const int count = std::min(asked > 0 ? asked : threads_within(cores, quota, quota_sharers),
                             omp_get_thread_limit());
  if (count > kMostThreads) {
    throw Refusal("OMP_NUM_THREADS is {}, and at most {} are supported", count, kMostThreads);
  }
  return count;
}

void confine_teams(const Cpus& cpus, int processes) {
  quota_sharers = processes;
  places_are_stale = cpus != Topology::here().cpus();
  Topology::confine_here(cpus);
  if (Topology::here().is_real()) Topology::here().bind_this_thread(cpus);
}

std::optional<std::string> user_binding() {
  if (places_are_stale) return std::nullopt;
  for (const char* variable :
       {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"}) {
    if (is_set(variable)) return variable;
  }
  return std::nullopt;
}

std::vector<Cpus> bind_team(int threads, Placement placement, bool foreign_threads) {
  const Topology& topology = Topology::here();
  const bool ours_to_bind = topology.is_real() && !user_binding();
  const Cpus places = topology.place(threads, placement);
  std::vector<Cpus> bindings(threads);
  omp_set_num_threads(threads);
#pragma omp parallel
  {
    const int rank = omp_get_thread_num();
    if (ours_to_bind) {
      topology.bind_this_thread(rank == 0 && foreign_threads ? places : Cpus{places[rank]});
    }
    bindings[rank] = topology.binding_of_this_thread();
#pragma omp barrier
    if (rank == 0) bindings.resize(omp_get_num_threads());
  }
  return bindings;
}

}  // namespace hotloop
