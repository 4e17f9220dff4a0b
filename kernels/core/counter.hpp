// A count that threads wait for: they spin for a short while, and then sleep.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>

#include "core/basics.hpp"
#include "core/processor.hpp"

namespace hotloop::kernels {

class Counter {
 public:
  [[nodiscard]] std::int32_t value() const { return value_.load(std::memory_order_acquire); }

  void await(Index least) {
    if (value() < least && !spin_for(least)) sleep_for(least);
  }

  void advance(std::int32_t steps = 1) {
    value_ += steps;
    if (sleepers_ > 0) syscall(SYS_futex, &value_, FUTEX_WAKE_PRIVATE, INT32_MAX);
  }

  // For one of several threads. It wakes nobody, so nobody may await just the next value.
  [[nodiscard]] bool advance_from(std::int32_t expected) {
    return value_.compare_exchange_strong(expected, expected + 1);
  }

 private:
  [[nodiscard]] bool spin_for(Index least) const {
    // Most waits are shorter. After this, the awaited thread may need this very core.
    constexpr std::chrono::microseconds kSpin{100};
    constexpr int kLooks = 32;  // between two readings of the clock
    const auto end = std::chrono::steady_clock::now() + kSpin;
    do {
      for (int look = 0; look < kLooks; ++look) {
        if (value() >= least) return true;
        pause_spinning();
      }
    } while (std::chrono::steady_clock::now() < end);
    return false;
  }

  void sleep_for(Index least) {
    ++sleepers_;
    for (std::int32_t seen = value_; seen < least; seen = value_) {
      syscall(SYS_futex, &value_, FUTEX_WAIT_PRIVATE, seen, nullptr);
    }
    --sleepers_;
  }

  // The sleeper and the one who advances each write one of these and then read the other, in
  // sequential consistency, so that no wake-up is lost.
  std::atomic<std::int32_t> value_{0};
  std::atomic<std::int32_t> sleepers_{0};
};

}  // namespace hotloop::kernels
