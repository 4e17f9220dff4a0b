// Threads share a blocked algorithm without barriers.
//
// Each block of the matrix passes through numbered stages, and a stage is split into tasks. Every
// thread walks the same serial loop nest, and runs the tasks that nobody has claimed before it. A
// task waits only for tasks that its thread has walked past, so a team of any size finishes, and
// the result does not depend on who ran what. Look-ahead is just a matter of listing a task early.
#pragma once

#include "core/basics.hpp"
#include "core/workspace.hpp"

namespace hotloop::kernels {

class Pipeline {
 public:
  static constexpr int kAnyNode = -1;

  Pipeline(Arena& arena, Index blocks);

  // Lists `task(0) ... task(parts - 1)`. They may start once the block's earlier stages are done,
  // all of which this thread must have listed.
  template <class Task>
  HOTLOOP_INLINE void stage(Index block, Index number, Index parts, const Task& task) const {
    for (Index part = 0; (part = claim(block, number, parts)) < parts;) {
      await(block, number);
      task(part);
      finish(block, parts);
    }
  }

  // Waits until the first `stages` stages of a block are done, and returns is_sound(block).
  bool await(Index block, Index stages) const;

  // Marks the first block that breaks down. Only the tasks that need it or a later one may then be
  // left out: they all come after it, so what the matrix holds in the end is not left to chance.
  void break_down_at(Index block) const;
  [[nodiscard]] bool is_sound(Index block) const;

  // The NUMA node that holds a block, to be set before the team starts.
  void set_home(Index block, int node) const;

  struct IsDue {
    const int* homes;
    int node;
    bool if_at_home;

    HOTLOOP_INLINE bool operator()(Index block) const {
      return (homes[block] == node || homes[block] == kAnyNode) == if_at_home;
    }
  };

  // Calls `list(is_due)` twice, for blocks whose tasks do not wait for each other's.
  // `is_due(block)` holds first of those that are at home on `node`, and then of the others. So a
  // thread takes another node's block only when its own has none left.
  template <class List>
  HOTLOOP_INLINE void own_blocks_first(int node, const List& list) const {
    list(IsDue{homes_, node, true});
    list(IsDue{homes_, node, false});
  }

 private:
  struct Breakdown;
  struct BlockProgress;

  // Returns `parts` if none is left.
  [[nodiscard]] Index claim(Index block, Index number, Index parts) const;
  void finish(Index block, Index parts) const;

  Breakdown* breakdown_;
  BlockProgress* progress_;
  int* homes_;
};

}  // namespace hotloop::kernels
