// A grid of CUDA threads, as fibers of one host thread. Each runs alone until it must wait, in an
// order that keeps changing, so a missing barrier gives a wrong answer.
#pragma once

#include <cstddef>
#include <functional>

namespace hotloop::emulation {

struct Extent {
  Extent(unsigned width = 1, unsigned height = 1) : x(width), y(height) {}  // NOLINT: as dim3

  unsigned x, y;
};

struct Place {
  Extent thread, block;
  int lane;
  void* shared;
  // Where the warp's lanes leave values for each other. Meetings use the two in turn.
  void* tables[2];
  int meetings;
};

// The running thread's.
extern Place* place;

// False if the threads came to wait for each other for ever.
[[nodiscard]] bool run_grid(Extent blocks, Extent threads, std::size_t shared_bytes,
                            const std::function<void()>& kernel);

void meet_block();
void wait_for_warp();

// Lets other warps run. Without progress, this thread is waiting for one of them.
void give_way(bool made_progress);

inline constexpr std::size_t kMostBytesShown = 24;

// Gives every lane's value.
template <class T>
const T* meet_warp(T value) {
  static_assert(sizeof(T) <= kMostBytesShown);
  T* table = static_cast<T*>(place->tables[place->meetings++ % 2]);
  table[place->lane] = value;
  wait_for_warp();
  return table;
}

// The source is read at once. The target holds NaNs until the copy is awaited.
void start_copy(void* to, const void* from);
void close_copies();
void await_copies(int unfinished);

}  // namespace hotloop::emulation
