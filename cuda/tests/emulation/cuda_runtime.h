// As much of CUDA as our code uses, on the host. The names are NVIDIA's.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <utility>

#include "cuda/tests/emulation/threads.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

#define __host__
#define __device__
#define __global__
#define __launch_bounds__(...)

#define CUDART_VERSION 0

using dim3 = hotloop::emulation::Extent;
#define threadIdx (hotloop::emulation::place->thread)
#define blockIdx (hotloop::emulation::place->block)
inline dim3 blockDim;

using std::fabs, std::fma, std::sqrt;

template <class T>
T min(T a, T b) {
  return std::min(a, b);
}
template <class T>
T max(T a, T b) {
  return std::max(a, b);
}
template <class T>
T rsqrt(T x) {
  return 1 / sqrt(x);
}
inline unsigned __float_as_uint(float x) { return std::bit_cast<unsigned>(x); }
inline int __double2hiint(double x) { return static_cast<int>(std::bit_cast<int64_t>(x) >> 32); }

inline int atomicAdd(int* counter, int step) { return std::exchange(*counter, *counter + step); }

inline void __syncthreads() { hotloop::emulation::meet_block(); }
inline void __syncwarp() { hotloop::emulation::meet_warp(0); }

// Our kernels always name the whole warp.
template <class T>
T __shfl_sync(unsigned /*mask*/, T value, int lane, int width = 32) {
  const int own = hotloop::emulation::place->lane;
  return hotloop::emulation::meet_warp(value)[own / width * width + (lane & (width - 1))];
}
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int distance) {
  return __shfl_sync(mask, value, hotloop::emulation::place->lane ^ distance);
}
inline bool __any_sync(unsigned /*mask*/, bool holds) {
  const auto all = hotloop::emulation::meet_warp(holds);
  for (int lane = 0; lane < 32; ++lane) {
    if (all[lane]) return true;
  }
  return false;
}

enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInvalidConfiguration,
  cudaErrorLaunchFailure
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };

using cudaEvent_t = double*;

struct cudaDeviceProp {
  const char* name;
  int major, minor;
  int l2CacheSize;
};

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  std::size_t dynamicSmemBytes;
};

const char* cudaGetErrorName(cudaError_t error);
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }

cudaError_t cudaMalloc(void** data, std::size_t bytes);
cudaError_t cudaFree(void* data);
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind);
inline constexpr auto cudaMemcpyAsync = cudaMemcpy;
cudaError_t cudaMemsetAsync(void* data, int byte, std::size_t bytes);

cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventRecord(cudaEvent_t event);
inline cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/) { return cudaSuccess; }
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);

// The least that any GPU from sm_80 on allows.
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* /*kernel*/, cudaFuncAttribute /*which*/, int bytes) {
  return bytes <= (99 << 10) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch,
                                const std::function<void()>& kernel);

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, Kernel* kernel,
                               Arguments... arguments) {
  return cudaLaunchKernelExC(launch, [&] { kernel(arguments...); });
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
