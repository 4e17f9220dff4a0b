// A serial algorithm whose loops are too short for the pipeline's tasks: a microsecond or so.
//
// Its thread, the leader, has seat 0, and offers a part of each loop to every other seat. A seat
// gets the same rows each time, which so stay in its helper's cache. The leader runs whatever no
// helper has started, so a helper may come late, or never.
#pragma once

#include "core/basics.hpp"
#include "core/workspace.hpp"

namespace hotloop::kernels {

class Crew {
 public:
  Crew(Arena& arena, Index most_seats);

  // For each of `seats` seats, one thread calls this, in any order or at once. That of seat 0 runs
  // `lead()`. Shifts are numbered from 0, and each begins when all calls of the last have returned.
  template <class Lead>
  HOTLOOP_INLINE void work(Index shift, Index seat, Index seats, const Lead& lead) const {
    if (seat > 0) return help(shift, seat);
    lead();
    dismiss(seats);
  }

  // For the leader: returns when `part(0) ... part(seats - 1)` are done.
  template <class Part>
  HOTLOOP_INLINE void share(Index seats, const Part& part) const {
    if (seats == 1) return part(0);
    offer(
        seats, [](const void* context, Index seat) { (*static_cast<const Part*>(context))(seat); },
        &part);
  }

 private:
  using Function = void (*)(const void* context, Index seat);
  struct Shifts;
  struct Seat;

  void offer(Index seats, Function function, const void* context) const;
  void help(Index shift, Index seat) const;
  void dismiss(Index seats) const;

  Shifts* shifts_;
  Seat* seats_;
};

}  // namespace hotloop::kernels
