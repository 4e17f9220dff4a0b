#include "core/team.hpp"

#include <hotloop/hotloop.h>
#include <omp.h>

#include <cfenv>
#include <utility>

namespace hotloop::kernels {
namespace {

thread_local Index most_threads_used = 1;

}  // namespace

Index available_threads() {
  if (omp_get_active_level() >= omp_get_max_active_levels()) return 1;
  return min(omp_get_max_threads(), omp_get_thread_limit());
}

void record_threads_used(Index threads) {
  if (omp_get_thread_num() == 0) most_threads_used = max(most_threads_used, threads);
}

void run_in_parallel_region(Index threads, TeamFunction function, const void* context) {
  std::fenv_t callers_mode;
  std::fegetenv(&callers_mode);
  // The whole team starts and the surplus idles. Asked for a smaller one, libgomp ends the other
  // threads, and the caller's next region would have to create and bind them again.
#pragma omp parallel
  {
    const Index size = min(threads, omp_get_num_threads());
    const Index rank = omp_get_thread_num();
    record_threads_used(size);
    if (rank < size) {
      // Everyone rounds as the caller does, or the bits would depend on who ran which task.
      std::fenv_t own_mode;
      std::fegetenv(&own_mode);
      std::fesetenv(&callers_mode);
      function(context, rank, size);
      std::fesetenv(&own_mode);
    }
  }
}

}  // namespace hotloop::kernels

int hotloop_threads_used() {
  return static_cast<int>(std::exchange(hotloop::kernels::most_threads_used, 1));
}
