#include "cuda/host/device.hpp"

#include <cstring>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "cuda/module.h"

namespace hotloop::cuda {
namespace {

thread_local std::string last_error;
std::mutex turn;
double kernel_seconds = 0;
double transfer_seconds = 0;

// The one that CUDA_VISIBLE_DEVICES puts first. Nothing is freed, since CUDA may end before us.
struct Device {
  Device() {
    check(cudaGetDeviceProperties(&properties, 0));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
  }

  double seconds_of(const std::function<void()>& work) const {
    check(cudaEventRecord(start));
    work();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1e-3 * milliseconds;
  }

  // Filling the cache with something else gives every kernel the same start, whatever the transfer
  // left there. Meanwhile the host queues the launch, whose delay then stays off the clock.
  double cold_seconds_of(const std::function<void()>& work) {
    const std::size_t bytes = 2 * cache_bytes();
    if (eviction == nullptr) eviction = allocate(bytes);
    check(cudaMemsetAsync(eviction, 0, bytes));
    return seconds_of(work);
  }

  [[nodiscard]] std::size_t cache_bytes() const { return properties.l2CacheSize; }

  cudaDeviceProp properties{};
  cudaEvent_t start{};
  cudaEvent_t stop{};
  void* eviction = nullptr;
};

Device& device() {
  static Device one;
  return one;
}

void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  if (bytes == 0) return;
  transfer_seconds += device().seconds_of([&] { check(cudaMemcpy(to, from, bytes, kind)); });
}

bool has_gaps(const Shape& shape) {
  return shape.ld != shape.rows || shape.stride != shape.rows * shape.columns;
}

// Gives `copy` each column's first byte on the host and on the device, and its size.
template <class Copy>
void for_each_column(const Shape& shape, std::size_t entry_bytes, const Copy& copy) {
  for (Index k = 0; k < shape.count; ++k) {
    for (Index j = 0; j < shape.columns; ++j) {
      copy((k * shape.stride + j * shape.ld) * entry_bytes,
           (k * shape.columns + j) * shape.rows * entry_bytes, shape.rows * entry_bytes);
    }
  }
}

}  // namespace

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  throw std::runtime_error(std::string(cudaGetErrorName(error)) + ", " + cudaGetErrorString(error));
}

Index guarded(const std::function<Index()>& call) {
  const std::scoped_lock lock(turn);
  try {
    return call();
  } catch (const std::exception& error) {
    last_error = error.what();
    cudaGetLastError();  // or a vendor's library would find it in a later call
    return HOTLOOP_ERROR_VARIANT;
  }
}

void compute(const std::function<void()>& launches) {
  kernel_seconds += device().cold_seconds_of(launches);
}

void upload(void* device, const void* host, const Shape& shape, std::size_t entry_bytes) {
  const std::size_t bytes = shape.entries() * entry_bytes;
  if (!has_gaps(shape) || bytes == 0) return transfer(device, host, bytes, cudaMemcpyHostToDevice);
  std::vector<char> packed(bytes);
  for_each_column(shape, entry_bytes, [&](std::size_t from, std::size_t to, std::size_t size) {
    std::memcpy(&packed[to], static_cast<const char*>(host) + from, size);
  });
  transfer(device, packed.data(), bytes, cudaMemcpyHostToDevice);
}

void download(void* host, const void* device, const Shape& shape, std::size_t entry_bytes) {
  const std::size_t bytes = shape.entries() * entry_bytes;
  if (!has_gaps(shape) || bytes == 0) return transfer(host, device, bytes, cudaMemcpyDeviceToHost);
  std::vector<char> packed(bytes);
  transfer(packed.data(), device, bytes, cudaMemcpyDeviceToHost);
  for_each_column(shape, entry_bytes, [&](std::size_t to, std::size_t from, std::size_t size) {
    std::memcpy(static_cast<char*>(host) + to, &packed[from], size);
  });
}

void* allocate(std::size_t bytes) {
  void* data = nullptr;
  const cudaError_t error = cudaMalloc(&data, bytes);
  if (error == cudaErrorMemoryAllocation) {
    throw std::runtime_error(std::string(cudaGetErrorName(error)) +
                             ", too little device memory for " + std::to_string(bytes) +
                             " more bytes");
  }
  check(error);
  return data;
}

}  // namespace hotloop::cuda

using namespace hotloop::cuda;

int64_t hotloop_gpu_open(HotloopGpu* gpu) {
  return guarded([&] {
    int driver = 0;
    check(cudaDriverGetVersion(&driver));
    if (driver == 0) throw std::runtime_error("no NVIDIA driver is installed");
    const cudaDeviceProp& properties = device().properties;
    const int architecture = 10 * properties.major + properties.minor;
    static const std::string name = properties.name + (", sm_" + std::to_string(architecture));
    if (architecture < 80) throw std::runtime_error("it needs sm_80 or later, and has " + name);
    static const std::string version = module_version();
    *gpu = {name.c_str(), version.c_str()};
    return 0;
  });
}

const char* hotloop_gpu_error() { return last_error.c_str(); }

void hotloop_gpu_take_seconds(double* kernels, double* transfers) {
  const std::scoped_lock lock(turn);
  *kernels = std::exchange(kernel_seconds, 0);
  *transfers = std::exchange(transfer_seconds, 0);
}

int64_t hotloop_gpu_time_copy(double* bytes_per_second) {
  return guarded([&] {
    const auto bytes = static_cast<Index>(10 * device().cache_bytes());
    const DeviceArray<char> arrays(2 * bytes);
    const auto copy = [&] {
      check(cudaMemcpyAsync(arrays.data(), arrays.data() + bytes, bytes, cudaMemcpyDeviceToDevice));
    };
    check(cudaMemsetAsync(arrays.data(), 1, 2 * bytes));
    copy();
    *bytes_per_second = 2 * static_cast<double>(bytes) / device().cold_seconds_of(copy);
    return 0;
  });
}
