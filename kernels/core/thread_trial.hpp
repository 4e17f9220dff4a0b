// OpenMP has no way to say that a thread could not start: its runtimes end the process.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// As against GCC's. It may stand in for that, under its name.
bool runtime_is_llvms();

// Whether the thread of this process with Linux's `id` has not yet ended.
bool is_alive(long id);

// Finds out whether the runtime could now start `count` more threads, by starting as many with its
// size of stack. Until it ends, no other caller's trial counts on the same free threads.
class ThreadTrial {
 public:
  explicit ThreadTrial(Index count);
  ThreadTrial(const ThreadTrial&) = delete;
  ~ThreadTrial();

  [[nodiscard]] bool passed() const { return passed_; }

  // Whether the thread with this id started just after the trial's own.
  [[nodiscard]] bool came_before(long id) const;

  // Calls `region()`, which starts the threads, on a stack that is large enough for that.
  template <class Region>
  void run(const Region& region) const {
    run([](const void* context) { (*static_cast<const Region*>(context))(); }, &region);
  }

  void end();

 private:
  void run(void (*function)(const void*), const void* context) const;
  bool start_threads();

  Index count_;
  std::byte* room_ = nullptr;
  long last_id_ = 0;
  bool passed_ = false;
  bool has_ended_ = false;
};

}  // namespace hotloop::kernels
