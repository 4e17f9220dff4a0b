#include "core/thread_pool.hpp"

#include <fcntl.h>
#include <omp.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "core/thread_trial.hpp"

namespace hotloop::kernels {
namespace {

struct Pool {
  pid_t process = 0;           // in which the rest is true
  bool is_lost = false;        // it may list threads that a fork has left behind
  bool is_ours = false;        // the host had none before
  Index size = 1;              // it has had this many, with the calling thread
  Index team = 1;              // reserved for the next region
  Index refused = 0;           // a team that could not start,
  std::time_t refused_at = 0;  // and when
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

Index threads_of_process() { return static_cast<Index>(process_status(20)); }

// Also sees a fork that ran no handler of ours, as before this library was loaded.
void notice_fork() {
  constexpr unsigned long kForkedWithoutExec = 0x40;
  const pid_t process = getpid();
  if (pool.process == process) return;
  const bool was_forked = pool.process != 0 || (syscall(SYS_gettid) == process &&
                                                (process_status(9) & kForkedWithoutExec) != 0);
  pool = {process, was_forked};
}

// A pool that we began would hang the child's own parallel regions, so it ends here. The host's own
// stays, because its threads may hold the host's data.
void before_fork() {
  notice_fork();
  const bool has_ended = pool.is_ours && omp_pause_resource_all(omp_pause_soft) == 0;
  if (has_ended) pool = {pool.process};
  child_loses_pool = !has_ended && (pool.is_lost || threads_of_process() != 1);
}

[[gnu::constructor]] void watch_for_forks() {
  pthread_atfork(before_fork, nullptr, [] { pool = {getpid(), child_loses_pool}; });
}

// Keeps two callers from both counting on the last free threads. A fork may copy it while held.
class TrialLock {
 public:
  TrialLock() {
    constexpr timespec kPause{0, 100'000};
    while (holder_.exchange(pool.process) == pool.process) nanosleep(&kPause, nullptr);
  }
  TrialLock(const TrialLock&) = delete;
  ~TrialLock() { holder_.store(0); }

 private:
  static inline std::atomic<pid_t> holder_{0};
};

// A failed trial is repeated once a second, not at every call.
bool passes_trial(Index running) {
  if (pool.refused == pool.team && pool.refused_at == std::time(nullptr)) return false;
  if (can_start_threads(pool.team - running)) return true;
  pool.refused = pool.team;
  pool.refused_at = std::time(nullptr);
  return false;
}

// The threads start at once, before the workspace or another caller takes their memory.
bool grow_pool() {
  const TrialLock lock;
  if (!passes_trial(pool.size)) return false;
  const Index before = threads_of_process();
  Index started = 1;
#pragma omp parallel num_threads(static_cast <int>(pool.team)) reduction(max : started)
  started = omp_get_num_threads();
  if (pool.size == 1) pool.is_ours = threads_of_process() - before == started - 1;
  // With dynamic teams, the runtime may start the rest later.
  pool.size = pool.team;
  return true;
}

}  // namespace

bool reserve_team(Index wanted, Index offered) {
  notice_fork();
  // A nested region does not use the pool, but starts its threads each time.
  if (pool.is_lost || omp_get_level() > 0) {
    pool.team = wanted;
    return passes_trial(1);
  }
  // The whole team starts and the surplus idles. Asked for a smaller one, libgomp ends the other
  // threads, and the host's next region would have to create and bind them again.
  pool.team = offered;
  if (pool.team > pool.size) return grow_pool();
  pool.size = pool.team;
  return true;
}

void on_reserved_team(void (*function)(const void* context), const void* context) {
  const auto run = [=, team = static_cast<int>(pool.team)] {
#pragma omp parallel num_threads(team)
    function(context);
  };
  if (!pool.is_lost) return run();
#pragma omp parallel num_threads(1)  // makes ours a nested region
  run();
}

}  // namespace hotloop::kernels
