// Preloaded, this gives a node the fault that $FAULT names: on the CPU $FAULT_CPU, or else on all.
//
// Double-precision Cholesky keeps a fixed pace, well below any processor's, so that the faults of
// speed stand out from whatever else the machine is doing.
#include <dlfcn.h>
#include <hotloop/hotloop.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <set>
#include <string_view>
#include <utility>

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Read as this loads, since MPI changes the environment while its threads come through here.
const char* const kFault = std::getenv("FAULT");
const char* const kFaultyCpu = std::getenv("FAULT_CPU");

bool has_fault(std::string_view fault) {
  return kFault != nullptr && kFault == fault &&
         (kFaultyCpu == nullptr || std::strtol(kFaultyCpu, nullptr, 10) == sched_getcpu());
}

template <class Function>
Function* replaced(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

char* tested_memory = nullptr;

void keep_pace(std::int64_t n, Clock::time_point start) {
  constexpr double kSeconds = 6e-3;
  static const Clock::time_point first_call = start;
  const bool is_slow =
      has_fault("slow") || (has_fault("throttle") && seconds_since(first_call) > 1);
  while (n > 100 && seconds_since(start) < kSeconds / (is_slow ? 0.6 : 1)) continue;
}

}  // namespace

int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  static const auto real = replaced<decltype(hotloop_cholesky_f64)>("hotloop_cholesky_f64");
  static std::int64_t calls = 0;
  static std::set<double> inputs;
  if (has_fault("log_inputs") && n > 100 && inputs.insert(a[0]).second) {
    std::ofstream("inputs", std::ios::app) << a[0] << '\n';
  }
  const Clock::time_point start = Clock::now();
  const int64_t status = real(triangle, n, a, lda);
  keep_pace(n, start);
  const bool is_due = ++calls % 100'000 == 0;
  if (is_due && has_fault("wrong")) a[0] *= 1.001;
  if ((is_due && has_fault("last_bit")) || has_fault("last_bit_always"))
    a[0] = std::nextafter(a[0], 0);
  if (is_due && has_fault("crash")) std::raise(SIGILL);
  if (is_due && has_fault("killed")) std::raise(SIGKILL);
  while (is_due && has_fault("hang")) pause();
  return status;
}

extern "C" int madvise(void* data, std::size_t size, int advice) noexcept {
  static const auto real = replaced<int(void*, std::size_t, int)>("madvise");
  if (advice == MADV_HUGEPAGE && size >= (16 << 20)) tested_memory = static_cast<char*>(data);
  return real(data, size, advice);
}

// A worker reads its next request once it has filled its memory.
extern "C" ssize_t read(int file, void* bytes, std::size_t size) {
  static const auto real = replaced<ssize_t(int, void*, std::size_t)>("read");
  if (tested_memory != nullptr && has_fault("memory"))
    std::exchange(tested_memory, nullptr)[8] ^= 4;
  return real(file, bytes, size);
}

// MPI's transport over TCP sends with this.
extern "C" ssize_t writev(int file, const iovec* parts, int count) {
  static const auto real = replaced<ssize_t(int, const iovec*, int)>("writev");
  if (has_fault("slow_link")) usleep(20'000);
  return real(file, parts, count);
}
