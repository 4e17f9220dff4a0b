// Threads share a blocked algorithm without barriers.
//
// Each block of the matrix passes through numbered stages, and a stage is split into tasks. Every
// thread walks the same serial loop nest, and runs the tasks for which it draws the ticket. A task
// waits only for tasks that the loops list before it, so a team of any size finishes, and the
// result does not depend on who ran what. Look-ahead is just a matter of listing a task early.
#pragma once

#include "core/basics.hpp"
#include "core/workspace.hpp"

namespace hotloop::kernels {

// What the team shares.
class Pipeline {
 public:
  Pipeline(Arena& arena, Index blocks);

  // Waits until the first `stages` stages of a block are done, and returns is_sound(block).
  bool await(Index block, Index stages) const;

  // Marks the first block that breaks down. Only the tasks that need it or a later one may then be
  // left out: they all come after it, so what the matrix holds in the end is not left to chance.
  void break_down_at(Index block) const;
  [[nodiscard]] bool is_sound(Index block) const;

 private:
  friend class PipelineWorker;
  struct Counters;
  struct BlockProgress;

  Counters* counters_;
  BlockProgress* progress_;
};

// One thread's place in the list of tasks.
class PipelineWorker {
 public:
  HOTLOOP_INLINE explicit PipelineWorker(const Pipeline& pipeline) : pipeline_(pipeline) {}

  // Lists `task(0) ... task(parts - 1)`. They may start once the block's earlier stages are done.
  template <class Task>
  HOTLOOP_INLINE void stage(Index block, Index number, Index parts, const Task& task) {
    const Index first = listed_;
    listed_ += parts;
    while (ticket() < listed_) {
      pipeline_.await(block, number);
      task(ticket_ - first);
      finish(block, parts);
    }
  }

 private:
  static constexpr Index kNoTicket = -1;

  Index ticket();
  void finish(Index block, Index parts);

  const Pipeline& pipeline_;
  Index listed_ = 0;
  Index ticket_ = kNoTicket;
};

}  // namespace hotloop::kernels
