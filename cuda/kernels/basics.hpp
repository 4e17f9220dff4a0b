// The vocabulary of the CUDA kernels.
#pragma once

#include <instructions.hpp>

#include <cfloat>
#include <cstddef>

#include "cuda/host/device.hpp"

namespace hotloop::cuda {

inline constexpr int kWarp = 32;
inline constexpr unsigned kWholeWarp = ~0U;

constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }

// What one instruction can load or store.
template <class T>
struct alignas(16) Pack {
  static constexpr int kSize = 16 / sizeof(T);

  __device__ static Pack at(const T* first) { return *reinterpret_cast<const Pack*>(first); }

  T values[kSize];
};

// Divides by multiplying. The reciprocal of a subnormal pivot would overflow, hence the scale.
template <class T>
struct Divisor {
  __device__ static Divisor of(T pivot) {
    constexpr bool kIsSingle = sizeof(T) == 4;
    const bool is_tiny = fabs(pivot) < static_cast<T>(kIsSingle ? FLT_MIN : DBL_MIN);
    const T scale = is_tiny ? static_cast<T>(0x1p64) : 1;
    return {scale, 1 / (pivot * scale)};
  }

  [[nodiscard]] __device__ T divide(T x) const { return x * scale * reciprocal; }

  T scale;
  T reciprocal;
};

__device__ inline int thread_in_block() { return static_cast<int>(threadIdx.x); }
__device__ inline Index thread_in_grid() { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }

struct Grid {
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;

  static Grid of_threads(Index all, unsigned per_block, std::size_t shared_bytes = 0) {
    const Index blocks = ceil_div(all, per_block);
    if (blocks > INT32_MAX) check(cudaErrorInvalidConfiguration);
    return {static_cast<unsigned>(blocks), per_block, shared_bytes};
  }
};

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), const Grid& grid, Arguments... arguments) {
  if (grid.shared_bytes > (48 << 10)) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(grid.shared_bytes)));
  }
  cudaLaunchConfig_t configuration{};
  configuration.gridDim = grid.blocks;
  configuration.blockDim = grid.threads;
  configuration.dynamicSmemBytes = grid.shared_bytes;
  check(cudaLaunchKernelEx(&configuration, kernel, arguments...));
}

}  // namespace hotloop::cuda
