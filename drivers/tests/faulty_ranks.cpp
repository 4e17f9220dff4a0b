// Preloaded into one rank, this gives its double-precision Cholesky the fault that $FAULT names:
// at the order $FAULT_SIZE, or else at every order; and after $FAULT_AFTER good calls.
//
// Two other faults are the rank's own. With "stuck_worker", its worker freezes on starting the
// process that validates. With "fast_clock", each of its naps seems to take a second.
#include <dlfcn.h>
#include <hotloop/hotloop.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <new>
#include <string_view>

namespace {

int64_t setting(const char* name, int64_t fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::strtoll(value, nullptr, 10) : fallback;
}

bool has_fault(std::string_view fault) {
  const char* name = std::getenv("FAULT");
  return name != nullptr && name == fault;
}

template <class Function>
Function* replaced(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// A rank's worker is its grandchild.
[[gnu::constructor]] void watch_forks() {
  static int generation = 0;
  if (!has_fault("stuck_worker")) return;
  const auto freeze = [] {
    if (generation != 2) return;
    for (;;) pause();
  };
  pthread_atfork(freeze, nullptr, [] { ++generation; });
}

thread_local time_t seconds_skipped = 0;

// For three seconds at most.
void wait_for_another_ranks_calls() {
  const auto before = std::filesystem::file_size("calls");
  for (int nap = 0; nap < 3000 && std::filesystem::file_size("calls") < before + 3; ++nap) {
    usleep(1000);
  }
}

}  // namespace

extern "C" int nanosleep(const timespec* length, timespec* left) {
  static const auto real = replaced<int(const timespec*, timespec*)>("nanosleep");
  if (!has_fault("fast_clock")) return real(length, left);
  ++seconds_skipped;
  const timespec brief{0, 1000};
  return real(&brief, left);
}

extern "C" int clock_gettime(clockid_t clock, timespec* now) noexcept {
  static const auto real = replaced<int(clockid_t, timespec*)>("clock_gettime");
  const int status = real(clock, now);
  if (clock == CLOCK_MONOTONIC) now->tv_sec += seconds_skipped;
  return status;
}

int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  static const auto real = replaced<decltype(hotloop_cholesky_f64)>("hotloop_cholesky_f64");
  static int64_t good_calls = setting("FAULT_AFTER", 0);
  const int64_t status = real(triangle, n, a, lda);
  const char* name = std::getenv("FAULT");
  if (name == nullptr || n != setting("FAULT_SIZE", n) || good_calls-- > 0) return status;

  const std::string_view fault = name;
  if (fault == "wrong" && n > 0) a[0] *= 1.001;
  if (fault == "slow") usleep(50'000);
  if (fault == "crash") std::raise(SIGSEGV);
  if (fault == "killed") std::raise(SIGKILL);
  if (fault == "exit") std::exit(0);
  if (fault == "no_memory") throw std::bad_alloc();
  if (fault == "count_calls") std::ofstream("calls", std::ios::app) << '.';
  if (fault == "need_company") wait_for_another_ranks_calls();
  while (fault == "hang") pause();
  return status;
}
