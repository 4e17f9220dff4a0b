#include "core/pipeline.hpp"

#include <atomic>
#include <memory>
#include <thread>

namespace hotloop::kernels {

struct alignas(kCacheLine) Pipeline::Counters {
  std::atomic<Index> next_ticket{0};
  std::atomic<Index> first_broken{std::numeric_limits<Index>::max()};
};

struct alignas(kCacheLine) Pipeline::BlockProgress {
  std::atomic<Index> stages_done{0};
  std::atomic<Index> parts_done{0};
};

Pipeline::Pipeline(Arena& arena, Index blocks)
    : counters_(arena.take<Counters>(1)), progress_(arena.take<BlockProgress>(blocks)) {
  if (counters_ == nullptr) return;
  std::construct_at(counters_);
  std::uninitialized_default_construct_n(progress_, blocks);
}

bool Pipeline::await(Index block, Index stages) const {
  // Most waits are short. After a long one, the awaited thread may need this very core.
  constexpr Index kSpins = 4000;  // about 0.1 ms; yielding sooner loses time slices to other jobs
  const std::atomic<Index>& done = progress_[block].stages_done;
  for (Index spin = 0; done.load(std::memory_order_acquire) < stages; ++spin) {
    if (spin > kSpins) std::this_thread::yield();
#ifdef __x86_64__
    __builtin_ia32_pause();  // leaves the core to its other hardware thread
#endif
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
    progress.stages_done.fetch_add(1, std::memory_order_release);
  }
  ticket_ = kNoTicket;
}

}  // namespace hotloop::kernels
