#include "core/pipeline.hpp"

#include <memory>

#include "core/counter.hpp"

namespace hotloop::kernels {

struct alignas(kCacheLine) Pipeline::Breakdown {
  std::atomic<Index> first{std::numeric_limits<Index>::max()};
};

struct alignas(kCacheLine) Pipeline::BlockProgress {
  static constexpr Index kStage = Index{1} << 32;

  std::atomic<Index> next_task{0};  // its stage times kStage, plus its part
  std::atomic<Index> parts_done{0};
  Counter stages_done;
};

Pipeline::Pipeline(Arena& arena, Index blocks)
    : breakdown_(arena.take<Breakdown>(1)),
      progress_(arena.take<BlockProgress>(blocks)),
      homes_(arena.take<int>(blocks)) {
  if (breakdown_ == nullptr) return;
  std::construct_at(breakdown_);
  std::uninitialized_default_construct_n(progress_, blocks);
  std::uninitialized_fill_n(homes_, blocks, kAnyNode);
}

Index Pipeline::claim(Index block, Index number, Index parts) const {
  std::atomic<Index>& next_task = progress_[block].next_task;
  const Index first = number * BlockProgress::kStage;
  for (Index task = next_task.load(std::memory_order_relaxed); task < first + parts;) {
    const Index following = task + 1 < first + parts ? task + 1 : first + BlockProgress::kStage;
    if (next_task.compare_exchange_weak(task, following, std::memory_order_relaxed)) {
      return task - first;
    }
  }
  return parts;
}

void Pipeline::finish(Index block, Index parts) const {
  BlockProgress& progress = progress_[block];
  if (progress.parts_done.fetch_add(1, std::memory_order_acq_rel) + 1 == parts) {
    progress.parts_done.store(0, std::memory_order_relaxed);
    progress.stages_done.advance();
  }
}

bool Pipeline::await(Index block, Index stages) const {
  progress_[block].stages_done.await(stages);
  return is_sound(block);
}

void Pipeline::break_down_at(Index block) const {
  breakdown_->first.store(block, std::memory_order_relaxed);
}

bool Pipeline::is_sound(Index block) const {
  return block < breakdown_->first.load(std::memory_order_relaxed);
}

void Pipeline::set_home(Index block, int node) const { homes_[block] = node; }

}  // namespace hotloop::kernels
