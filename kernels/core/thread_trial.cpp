#include "core/thread_trial.hpp"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <cctype>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

#include "core/loaded_object.hpp"
#include "core/once.hpp"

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

// Null unless the runtime that serves us is LLVM's. A host may have loaded both.
void* llvms_stack_size_function() {
  void* function = nullptr;
  LoadedObject::for_each([&](const LoadedObject& object) {
    if (object.holds(reinterpret_cast<void*>(omp_get_level))) {
      function = object.function("kmp_get_stacksize_s");
    }
  });
  return function;
}

// 0 if it is the C library's default.
std::size_t runtimes_stack_size() {
  if (void* function = once<llvms_stack_size_function>()) {
    return reinterpret_cast<std::size_t (*)()>(function)();
  }
  for (const char* variable : {"OMP_STACKSIZE", "GOMP_STACKSIZE", "OMP_STACKSIZE_ALL"}) {
    if (const std::size_t bytes = parse_stack_size(std::getenv(variable))) return bytes;
  }
  return 0;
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
  for (int turn = 0; turn < 10'000 && is_alive(candidate.id); ++turn) sched_yield();
}

// The process in which a trial is on. Unlike a mutex, it is free in the child of a fork.
std::atomic<pid_t> trying{0};

// A failed trial is repeated once a second, not at every call.
HOTLOOP_THREAD_LOCAL Index refused_count = 0;
HOTLOOP_THREAD_LOCAL std::time_t refused_at = 0;

// libgomp puts a record of about 170 bytes for each new thread on the caller's stack.
constexpr Index kMostOnCallersStack = 32;

// The trial's list of threads, and then the stack for a larger team.
Index room_for(Index count) { return (Index{512} << 10) + count * 1024; }

// What the runtime will allocate, which must not fail either.
Index spare_for(Index count) { return (Index{1} << 20) + count * (Index{64} << 10); }

std::byte* map(Index bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : static_cast<std::byte*>(pages);
}

struct Call {
  void (*function)(const void*);
  const void* context;
};

HOTLOOP_THREAD_LOCAL Call on_other_stack;

}  // namespace

bool runtime_is_llvms() { return once<llvms_stack_size_function>() != nullptr; }

bool is_alive(long id) { return syscall(SYS_tgkill, getpid(), id, 0) == 0; }

ThreadTrial::ThreadTrial(Index count) : count_(max(count, 0)) {
  constexpr timespec kPause{0, 100'000};
  for (const pid_t process = getpid(); trying.exchange(process) == process;) {
    nanosleep(&kPause, nullptr);
  }
  if (count_ == refused_count && std::time(nullptr) == refused_at) return;
  room_ = map(room_for(count_));
  if (std::byte* spare = map(spare_for(count_))) {
    passed_ = room_ != nullptr && start_threads();
    munmap(spare, spare_for(count_));
  }
  if (passed_) return;
  refused_count = count_;
  refused_at = std::time(nullptr);
}

ThreadTrial::~ThreadTrial() {
  end();
  if (room_ != nullptr) munmap(room_, room_for(count_));
}

void ThreadTrial::end() {
  if (!has_ended_) trying.store(0);
  has_ended_ = true;
}

// Linux hands out ids in rising order, until they wrap around.
bool ThreadTrial::came_before(long id) const { return id > last_id_ && id <= last_id_ + 256; }

bool ThreadTrial::start_threads() {
  auto* candidates = reinterpret_cast<Candidate*>(room_);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (const std::size_t bytes = once<runtimes_stack_size>()) {
    pthread_attr_setstacksize(&attributes, bytes);
  }
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&gate);
  Index started = 0;
  for (; started < count_; ++started) {
    Candidate& next = candidates[started];
    next.gate = &gate;
    if (pthread_create(&next.thread, &attributes, wait_at_gate, &next) != 0) break;
  }
  pthread_mutex_unlock(&gate);
  for (Index i = 0; i < started; ++i) {
    await_end(candidates[i]);
    last_id_ = candidates[i].id;
  }
  pthread_attr_destroy(&attributes);
  return started == count_;
}

void ThreadTrial::run(void (*function)(const void*), const void* context) const {
  if (!passed_ || count_ <= kMostOnCallersStack) return function(context);
  auto* contexts = reinterpret_cast<ucontext_t*>(room_);
  ucontext_t& caller = contexts[0];
  ucontext_t& callee = contexts[1];
  getcontext(&callee);
  callee.uc_stack.ss_sp = contexts + 2;
  callee.uc_stack.ss_size = room_for(count_) - 2 * sizeof(ucontext_t);
  callee.uc_link = &caller;
  on_other_stack = {function, context};
  makecontext(
      &callee, [] { on_other_stack.function(on_other_stack.context); }, 0);
  swapcontext(&caller, &callee);
}

}  // namespace hotloop::kernels
