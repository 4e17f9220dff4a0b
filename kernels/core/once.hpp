#pragma once

#include <pthread.h>

#include <atomic>

namespace hotloop::kernels {

// What `Compute()` gave the first time. A static variable would do, except that a fork while
// another thread initializes one hangs the child.
template <auto Compute>
const auto& once() {
  static constinit decltype(Compute()) value{};
  static constinit std::atomic<bool> is_ready{false};
  if (!is_ready.load(std::memory_order_acquire)) [[unlikely]] {
    static pthread_once_t control = PTHREAD_ONCE_INIT;
    pthread_once(&control, [] {
      value = Compute();
      is_ready.store(true, std::memory_order_release);
    });
  }
  return value;
}

}  // namespace hotloop::kernels
