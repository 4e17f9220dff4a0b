#include "core/pipeline.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <memory>

namespace hotloop::kernels {

struct alignas(kCacheLine) Pipeline::Counters {
  std::atomic<Index> next_ticket{0};
  std::atomic<Index> first_broken{std::numeric_limits<Index>::max()};
};

struct alignas(kCacheLine) Pipeline::BlockProgress {
  // The sleeper and the finisher each write one of the first two and then read the other, in
  // sequential consistency, so that no wake-up is lost.
  std::atomic<std::int32_t> stages_done{0};
  std::atomic<std::int32_t> sleepers{0};
  std::atomic<Index> parts_done{0};

  [[nodiscard]] bool spin_for(Index stages) const {
    // Most waits are shorter. After this, the awaited thread may need this very core.
    constexpr std::chrono::microseconds kSpin{100};
    constexpr int kLooks = 32;  // between two readings of the clock
    const auto end = std::chrono::steady_clock::now() + kSpin;
    do {
      for (int look = 0; look < kLooks; ++look) {
        if (stages_done.load(std::memory_order_acquire) >= stages) return true;
#ifdef __x86_64__
        __builtin_ia32_pause();  // leaves the core to its other hardware thread
#endif
      }
    } while (std::chrono::steady_clock::now() < end);
    return false;
  }

  void sleep_for(Index stages) {
    ++sleepers;
    for (std::int32_t done = stages_done; done < stages; done = stages_done) {
      syscall(SYS_futex, &stages_done, FUTEX_WAIT_PRIVATE, done, nullptr);
    }
    --sleepers;
  }

  void finish_stage() {
    ++stages_done;
    if (sleepers > 0) syscall(SYS_futex, &stages_done, FUTEX_WAKE_PRIVATE, INT32_MAX);
  }
};

Pipeline::Pipeline(Arena& arena, Index blocks)
    : counters_(arena.take<Counters>(1)), progress_(arena.take<BlockProgress>(blocks)) {
  if (counters_ == nullptr) return;
  std::construct_at(counters_);
  std::uninitialized_default_construct_n(progress_, blocks);
}

bool Pipeline::await(Index block, Index stages) const {
  BlockProgress& progress = progress_[block];
  if (progress.stages_done.load(std::memory_order_acquire) < stages && !progress.spin_for(stages)) {
    progress.sleep_for(stages);
  }
  return is_sound(block);
}

void Pipeline::break_down_at(Index block) const {
  counters_->first_broken.store(block, std::memory_order_relaxed);
}

bool Pipeline::is_sound(Index block) const {
  return block < counters_->first_broken.load(std::memory_order_relaxed);
}

Index PipelineWorker::ticket() {
  if (ticket_ == kNoTicket) {
    ticket_ = pipeline_.counters_->next_ticket.fetch_add(1, std::memory_order_relaxed);
  }
  return ticket_;
}

void PipelineWorker::finish(Index block, Index parts) {
  Pipeline::BlockProgress& progress = pipeline_.progress_[block];
  if (progress.parts_done.fetch_add(1, std::memory_order_acq_rel) + 1 == parts) {
    progress.parts_done.store(0, std::memory_order_relaxed);
    progress.finish_stage();
  }
  ticket_ = kNoTicket;
}

}  // namespace hotloop::kernels
