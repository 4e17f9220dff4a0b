#include "core/thread_trial.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>
#include <initializer_list>

// Only LLVM's and Intel's runtimes have this.
extern "C" [[gnu::weak, gnu::visibility("default")]] std::size_t kmp_get_stacksize_s();

namespace hotloop::kernels {
namespace {

// A number and then B, K, M or G, where K is the default. 0 for anything else.
std::size_t parse_stack_size(const char* text) {
  if (text == nullptr) return 0;
  char* rest = nullptr;
  const std::size_t number = std::strtoul(text, &rest, 10);
  while (std::isspace(static_cast<unsigned char>(*rest)) != 0) ++rest;
  const int unit = *rest == '\0' ? 'k' : std::tolower(static_cast<unsigned char>(*rest));
  return unit == 'b'   ? number
         : unit == 'k' ? number << 10
         : unit == 'm' ? number << 20
         : unit == 'g' ? number << 30
                       : 0;
}

// 0 if it is the C library's default.
std::size_t runtimes_stack_size() {
  if (kmp_get_stacksize_s != nullptr) return kmp_get_stacksize_s();
  for (const char* variable : {"OMP_STACKSIZE", "GOMP_STACKSIZE", "OMP_STACKSIZE_ALL"}) {
    if (const std::size_t bytes = parse_stack_size(std::getenv(variable))) return bytes;
  }
  return 0;
}

// libgomp puts a record of about 170 bytes for each new thread on the caller's stack.
bool has_stack_for(Index count) {
  constexpr Index kRecord = 256;
  constexpr Index kKernelFrames = Index{16} << 10;
  if (count <= 32) return true;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return true;  // main, without /proc
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const std::uintptr_t left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) -
                              reinterpret_cast<std::uintptr_t>(lowest);
  // Outside the thread's stack is a coroutine's, whose size nobody tells.
  return left <= size && static_cast<Index>(left) >= kKernelFrames + count * kRecord;
}

struct Candidate {
  pthread_t thread;
  pthread_mutex_t* gate;
  long id;
};

void* wait_at_gate(void* argument) {
  auto* candidate = static_cast<Candidate*>(argument);
  candidate->id = syscall(SYS_gettid);
  pthread_mutex_lock(candidate->gate);
  pthread_mutex_unlock(candidate->gate);
  return nullptr;
}

// A joined thread counts against the limit on processes for a moment longer; under a debugger,
// until that has seen it end.
void await_end(const Candidate& candidate) {
  pthread_join(candidate.thread, nullptr);
  for (int turn = 0; turn < 10'000 && syscall(SYS_tgkill, getpid(), candidate.id, 0) == 0; ++turn) {
    sched_yield();
  }
}

}  // namespace

bool can_start_threads(Index count) {
  if (!has_stack_for(count)) return false;
  // The list's spare room stands for what the runtime will allocate, which must not fail either.
  const std::size_t room = (std::size_t{1} << 20) + count * (std::size_t{64} << 10);
  void* list = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (list == MAP_FAILED) return false;
  auto* candidates = static_cast<Candidate*>(list);

  static const std::size_t stack_size = runtimes_stack_size();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_size != 0) pthread_attr_setstacksize(&attributes, stack_size);
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&gate);
  Index started = 0;
  for (; started < count; ++started) {
    Candidate& next = candidates[started];
    next.gate = &gate;
    if (pthread_create(&next.thread, &attributes, wait_at_gate, &next) != 0) break;
  }
  pthread_mutex_unlock(&gate);
  for (Index i = 0; i < started; ++i) await_end(candidates[i]);
  pthread_attr_destroy(&attributes);
  munmap(list, room);
  return started == count;
}

}  // namespace hotloop::kernels
