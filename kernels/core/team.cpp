#include "core/team.hpp"

#include <hotloop/hotloop.h>
#include <omp.h>

#include <atomic>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "core/control_groups.hpp"
#include "core/floating_point.hpp"
#include "core/once.hpp"
#include "core/shortage.hpp"
#include "core/team_account.hpp"
#include "core/thread_pool.hpp"

namespace hotloop::kernels {
namespace {

HOTLOOP_THREAD_LOCAL Index most_threads_used = 1;
HOTLOOP_THREAD_LOCAL const char* shortage = nullptr;
HOTLOOP_THREAD_LOCAL constinit TeamAccount account;
std::atomic<bool> insists{false};

Index threads_in_quota() {
  const char* chosen = std::getenv("OMP_NUM_THREADS");
  if (chosen != nullptr && *chosen != '\0') return kAllThreads;
  try {
    const std::optional<double> quota = cpu_quota();
    return quota ? max(static_cast<Index>(*quota), 1) : kAllThreads;
  } catch (const std::bad_alloc&) {
    return kAllThreads;
  }
}

// LLVM's runtime sets itself up when a thread first asks it anything, and crashes without memory.
bool may_ask_runtime() {
  HOTLOOP_THREAD_LOCAL static bool has_asked = false;
  if (has_asked) return true;
  void* volatile room = std::malloc(std::size_t{1} << 20);
  has_asked = room != nullptr;
  std::free(room);
  return has_asked;
}

// OpenMP's default is a thread per CPU, which a quota would stop for most of every period.
Index offered_threads() {
  if (omp_get_active_level() >= omp_get_max_active_levels()) return 1;
  Index threads = omp_get_max_threads();
  if (threads > 1 && !insists.load(std::memory_order_relaxed)) {
    const Index allowed = once<threads_in_quota>();
    if (threads > allowed && threads == omp_get_num_procs()) threads = allowed;
  }
  return min(threads, omp_get_thread_limit());
}

struct Job {
  Index threads;
  TeamFunction function;
  const void* context;
  Mode mode;  // everyone rounds alike, or the bits would depend on who ran which task
  std::atomic<std::int64_t>* nanoseconds = nullptr;  // of all threads' work, if that is to be timed
};

std::int64_t own_cpu_nanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void take_part(const void* context) {
  const Job& job = *static_cast<const Job*>(context);
  const Index size = min(job.threads, omp_get_num_threads());
  const Index rank = omp_get_thread_num();
  if (rank == 0) most_threads_used = max(most_threads_used, size);
  if (rank >= size) return;
  const Mode own = current_mode();
  set_mode(job.mode);
  const std::int64_t before = job.nanoseconds != nullptr ? own_cpu_nanoseconds() : 0;
  job.function(job.context, rank, size);
  if (job.nanoseconds != nullptr) *job.nanoseconds += own_cpu_nanoseconds() - before;
  set_mode(own);
}

void run(const Job& job) {
  if (!on_reserved_team(take_part, &job)) record_shortage("threads");
}

}  // namespace

void record_shortage(const char* what) { shortage = what; }

Index claim_team(Index wanted) {
  if (!may_ask_runtime()) {
    record_shortage("memory");
    return 1;
  }
  const Index offered = offered_threads();
  const Index threads = min(wanted, offered);
  if (threads == 1 || reserve_team(threads, offered)) return threads;
  record_shortage("threads");
  return 1;
}

void run_in_parallel_region(Index threads, TeamFunction function, const void* context) {
  Job job{threads, function, context, current_mode()};
  if (insists.load(std::memory_order_relaxed)) return run(job);
  const auto start = TeamAccount::Clock::now();
  // The tasks are still the team's, so the bits are too.
  if (!account.allows_team(start)) return function(context, 0, 1);
  std::atomic<std::int64_t> work{0};
  if (account.wants_work_timed(start)) job.nanoseconds = &work;
  run(job);
  const auto end = TeamAccount::Clock::now();
  account.note_region(start, end);
  if (job.nanoseconds != nullptr) account.note_work(start, end, std::chrono::nanoseconds(work));
}

}  // namespace hotloop::kernels

using namespace hotloop::kernels;

int hotloop_threads_used() { return static_cast<int>(std::exchange(most_threads_used, 1)); }

const char* hotloop_shortage() { return std::exchange(shortage, nullptr); }

void hotloop_insist_on_threads() { insists.store(true, std::memory_order_relaxed); }
