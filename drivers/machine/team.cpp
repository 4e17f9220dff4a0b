#include "drivers/machine/team.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

int default_threads() {
  // Once, because omp_get_max_threads() follows every later choice.
  static const int threads = [] {
    int count = Topology::here().cores();
    if (const auto quota = cpu_quota()) count = std::clamp(static_cast<int>(*quota), 1, count);
    if (is_set("OMP_NUM_THREADS")) count = omp_get_max_threads();
    count = std::min(count, omp_get_thread_limit());
    if (count > kMostThreads)
      throw Refusal("OMP_NUM_THREADS is {}, and at most {} are supported", count, kMostThreads);
    return count;
  }();
  return threads;
}

std::optional<std::string> user_binding() {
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
