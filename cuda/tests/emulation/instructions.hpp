// What ptx/instructions.hpp does, on the host.
#pragma once

#include <cuda_runtime.h>

namespace hotloop::cuda {

using emulation::close_copies;
using emulation::start_copy;

template <class Contents>
Contents& shared_memory() {
  return *static_cast<Contents*>(emulation::place->shared);
}

template <int kUnfinished>
void await_copies() {
  emulation::await_copies(kUnfinished);
}

inline int load_acquire(const int* counter) {
  emulation::give_way(false);
  return *counter;
}

// Others go on at once, so that they would read whatever this releases too early.
inline void store_release(int* counter, int value) {
  *counter = value;
  emulation::give_way(true);
}

template <class T>
T choose(bool first, T a, T b) {
  return first ? a : b;
}

inline int unrecognized(int value) { return __shfl_sync(~0U, value, 0); }

inline void multiply_add(double& top_left, double& top_right, double& bottom_left,
                         double& bottom_right, double top, double bottom, double b) {
  struct Operands {
    double top, bottom, b;
  };
  const auto lanes = emulation::meet_warp(Operands{top, bottom, b});
  const int g = emulation::place->lane / 4;
  const int t = emulation::place->lane % 4;
  for (int k = 0; k < 4; ++k) {
    const Operands& a = lanes[4 * g + k];
    const double left = lanes[8 * t + k].b;
    const double right = lanes[8 * t + 4 + k].b;
    top_left = fma(a.top, left, top_left);
    top_right = fma(a.top, right, top_right);
    bottom_left = fma(a.bottom, left, bottom_left);
    bottom_right = fma(a.bottom, right, bottom_right);
  }
}

}  // namespace hotloop::cuda
