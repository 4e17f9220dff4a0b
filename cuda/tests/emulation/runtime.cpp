// A small device, with a clock that only its work advances. EMULATED_CUDA_FAULT plants a fault:
// no_driver, old_gpu, launch_failure or idle_kernels.
#include <cuda_runtime.h>

#include <array>
#include <cstdlib>
#include <map>
#include <string_view>

namespace {

constexpr std::size_t kMemoryBytes = 32 << 20;
constexpr double kSecondsPerLaunch = 1e-3;
constexpr double kSecondsPerCopy = 1e-2;

std::map<void*, std::size_t> allocations;
double clock_seconds = 0;

bool is_planted(std::string_view fault) {
  const char* planted = std::getenv("EMULATED_CUDA_FAULT");
  return planted != nullptr && planted == fault;
}

bool is_on_device(const void* data) {
  auto found = allocations.upper_bound(const_cast<void*>(data));
  if (found == allocations.begin()) return false;
  --found;
  return data < static_cast<char*>(found->first) + found->second;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

const char* cudaGetErrorName(cudaError_t error) {
  return std::array{"cudaSuccess", "cudaErrorInvalidValue", "cudaErrorMemoryAllocation",
                    "cudaErrorInvalidConfiguration", "cudaErrorLaunchFailure"}[error];
}

const char* cudaGetErrorString(cudaError_t /*error*/) { return "in the emulation"; }

cudaError_t cudaDriverGetVersion(int* version) {
  *version = is_planted("no_driver") ? 0 : 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  *properties = {"emulated on the host", is_planted("old_gpu") ? 7 : 8, 0, 4096};
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** data, std::size_t bytes) {
  std::size_t free_bytes = kMemoryBytes;
  for (const auto& allocation : allocations) free_bytes -= allocation.second;
  if (bytes > free_bytes || posix_memalign(data, 256, bytes) != 0) return cudaErrorMemoryAllocation;
  std::memset(*data, 0xff, bytes);  // NaNs
  allocations[*data] = bytes;
  return cudaSuccess;
}

cudaError_t cudaFree(void* data) {
  allocations.erase(data);
  std::free(data);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  if (is_on_device(to) == (kind == cudaMemcpyDeviceToHost) ||
      is_on_device(from) == (kind == cudaMemcpyHostToDevice)) {
    return cudaErrorInvalidValue;
  }
  std::memcpy(to, from, bytes);
  clock_seconds += kSecondsPerCopy;
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* data, int byte, std::size_t bytes) {
  if (!is_on_device(data)) return cudaErrorInvalidValue;
  std::memset(data, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new double;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event) {
  *event = clock_seconds;
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  *milliseconds = static_cast<float>(1e3 * (*stop - *start));
  return cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch,
                                const std::function<void()>& kernel) {
  const dim3 blocks = launch->gridDim;
  const dim3 threads = launch->blockDim;
  if (blocks.x == 0 || blocks.y == 0 || blocks.y > 65535 || threads.x * threads.y > 1024) {
    return cudaErrorInvalidConfiguration;
  }
  blockDim = threads;
  clock_seconds += kSecondsPerLaunch;
  if (is_planted("idle_kernels")) return cudaSuccess;
  if (is_planted("launch_failure")) return cudaErrorLaunchFailure;
  const bool has_ended =
      hotloop::emulation::run_grid(blocks, threads, launch->dynamicSmemBytes, kernel);
  return has_ended ? cudaSuccess : cudaErrorLaunchFailure;
}

// NOLINTEND(readability-identifier-naming)
