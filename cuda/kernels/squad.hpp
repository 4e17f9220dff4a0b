// A few lanes of a warp that hold one small matrix of a batch in their registers. Lane l has the
// rows l, l + kLanes and so on. A shuffle serves every squad of the warp, so small squads need
// fewer for each matrix, but more registers.
#pragma once

#include "cuda/kernels/basics.hpp"

namespace hotloop::cuda {

inline constexpr unsigned kSquadThreads = 64;

// For matrices of up to this order.
template <int kMostOrder, int kLaneCount>
struct Squad {
  static constexpr int kOrder = kMostOrder;
  static constexpr int kLanes = kLaneCount;
  static constexpr int kRows = (kOrder + kLanes - 1) / kLanes;  // of a lane

  static Grid grid(Index count) { return Grid::of_threads(count * kLanes, kSquadThreads); }

  __device__ static Index matrix() { return thread_in_grid() / kLanes; }
  __device__ static int lane() { return static_cast<int>(threadIdx.x % kLanes); }
  __device__ static int row(int slot) { return slot * kLanes + lane(); }

  template <class T>
  __device__ static T from_lane(T value, int lane) {
    if constexpr (kLanes == 1) return value;
    return __shfl_sync(kWholeWarp, value, lane, kLanes);
  }

  __device__ static unsigned largest(unsigned value) {
#pragma unroll
    for (int distance = kLanes / 2; distance > 0; distance /= 2) {
      value = max(value, __shfl_xor_sync(kWholeWarp, value, distance));
    }
    return value;
  }
};

template <class... Squads>
struct Choice {
  // Calls `use` with the first squad that holds this order. False if none does.
  template <class Use>
  static bool use_first_for(Index n, const Use& use) {
    return ((n <= Squads::kOrder && (use(Squads{}), true)) || ...);
  }
};

}  // namespace hotloop::cuda
