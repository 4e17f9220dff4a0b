#include "core/thread_pool.hpp"

#include <fcntl.h>
#include <omp.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "core/floating_point.hpp"
#include "core/loaded_object.hpp"
#include "core/thread_trial.hpp"

namespace hotloop::kernels {
namespace {

struct Pool {
  pid_t process = 0;     // in which the rest is true
  bool is_lost = false;  // it may list threads that a fork has left behind
  bool is_ours = false;  // the host had none before
  Index size = 1;        // with the calling thread
  long last_thread = 0;  // the first to end, if the host's next team is smaller
  Index team = 1;        // reserved for the next region
};

HOTLOOP_THREAD_LOCAL Pool pool;
HOTLOOP_THREAD_LOCAL bool child_loses_pool;

// A numbered field of /proc/self/stat, or 0. This runs within fork(), so it allocates nothing.
unsigned long process_status(int field) {
  char text[512] = {};
  const int file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const bool was_read = read(file, text, sizeof text - 1) > 0;
  close(file);
  const char* place = was_read ? std::strrchr(text, ')') : nullptr;  // the end of field 2
  for (int i = 2; i < field && place != nullptr; ++i) place = std::strchr(place + 1, ' ');
  return place == nullptr ? 0 : std::strtoul(place, nullptr, 10);
}

bool is_only_thread() { return process_status(20) == 1; }
bool was_forked_without_exec() { return (process_status(9) & 0x40) != 0; }

// Sees what the host has done since our last call, even a fork from before this library was loaded.
void catch_up() {
  const pid_t process = getpid();
  if (pool.process != process) {
    const bool is_first_thread = syscall(SYS_gettid) == process;
    pool = {process, pool.process != 0 || (is_first_thread && was_forked_without_exec())};
  } else if (pool.size > 1 && !is_alive(pool.last_thread)) {
    pool = {process};
  }
}

// As `threadprivate` leaves it, in code that was linked with OpenMP.
bool thread_holds_hosts_data() {
  bool holds = false;
  LoadedObject::for_each([&](const LoadedObject& object) {
    if (object.holds(reinterpret_cast<void*>(catch_up))) return;
    object.for_each_needed([&](const char* name) {
      holds = holds || (std::strstr(name, "libgomp") == name && object.has_thread_local_data());
    });
  });
  return holds;
}

bool pool_holds_hosts_data() {
  bool holds = false;
#pragma omp parallel num_threads(static_cast <int>(pool.size)) reduction(|| : holds)
  holds = omp_get_thread_num() > 0 && thread_holds_hosts_data();
  return holds;
}

// A pool that we began would hang the child's own parallel regions, so it ends here. One that the
// host may have bound, or has left data in, stays. LLVM's runtime sees to forks itself.
void before_fork() {
  catch_up();
  const bool has_ended = pool.is_ours && !runtime_is_llvms() && omp_get_level() == 0 &&
                         !pool_holds_hosts_data() && omp_pause_resource_all(omp_pause_soft) == 0;
  if (has_ended) pool = {pool.process};
  child_loses_pool = !has_ended && (pool.is_lost || !is_only_thread());
}

[[gnu::constructor]] void watch_for_forks() {
  pthread_atfork(before_fork, nullptr, [] { pool = {getpid(), child_loses_pool}; });
}

// The threads start at once, before the workspace or another caller takes their memory.
bool resize_pool() {
  ThreadTrial trial(pool.team - pool.size);
  if (!trial.passed()) return false;
  Pool& own = pool;
  const bool had_none = own.size == 1;
  trial.run([&] {
    const HostsMode inherited;  // by new threads, which the host's regions will use too
#pragma omp parallel num_threads(static_cast <int>(own.team))
    {
      const int rank = omp_get_thread_num();
      if (rank == 1 && had_none) own.is_ours = trial.came_before(syscall(SYS_gettid));
      if (rank + 1 == omp_get_num_threads()) {
        own.size = rank + 1;
        own.last_thread = syscall(SYS_gettid);
      }
    }
  });
  return true;
}

// A nested region does not use the pool, but starts its threads each time.
bool bypasses_pool() { return pool.is_lost || omp_get_level() > 0; }

}  // namespace

bool reserve_team(Index wanted, Index offered) {
  catch_up();
  // The whole pool starts and the surplus idles. Asked for a smaller team, libgomp ends the other
  // threads, and the host's next region would have to create and bind them again.
  pool.team = bypasses_pool() ? wanted : offered;
  return bypasses_pool() || pool.team == pool.size || resize_pool();
}

bool on_reserved_team(void (*function)(const void* context), const void* context) {
  int team = static_cast<int>(pool.team);
  if (!bypasses_pool()) {
#pragma omp parallel num_threads(team)
    function(context);
    return true;
  }
  ThreadTrial trial(team - 1);
  if (!trial.passed()) team = 1;
  trial.run([&] {
#pragma omp parallel num_threads(1)  // so that the next one is nested
#pragma omp parallel num_threads(team)
    {
      if (omp_get_thread_num() == 0) trial.end();
      function(context);
    }
  });
  return trial.passed();
}

}  // namespace hotloop::kernels
