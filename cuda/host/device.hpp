// The GPU as a module's host code sees it: errors, memory, and the clock.
#pragma once

#include <cuda_runtime.h>
#include <hotloop/hotloop.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace hotloop::cuda {

using Index = std::int64_t;

// Throws a std::runtime_error that names the error.
void check(cudaError_t error);

// Gives what `call` returns, or HOTLOOP_ERROR_VARIANT if it throws. Calls take turns.
Index guarded(const std::function<Index()>& call);

// Times, on the device, the kernels that `launches` starts, and waits for them.
void compute(const std::function<void()>& launches);

// Column-major matrices in the host's memory, in entries.
struct Shape {
  Index rows;
  Index columns = 1;
  Index ld = rows;
  Index count = 1;
  Index stride = rows * columns;

  [[nodiscard]] Index entries() const { return rows * columns * count; }
};

// Between such matrices and the same entries without gaps on the device.
void upload(void* device, const void* host, const Shape& shape, std::size_t entry_bytes);
void download(void* host, const void* device, const Shape& shape, std::size_t entry_bytes);

void* allocate(std::size_t bytes);

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(Index count) : data_(static_cast<T*>(allocate(count * sizeof(T)))) {}
  DeviceArray(const T* host, const Shape& shape) : DeviceArray(shape.entries()) {
    copy_from(host, shape);
  }

  void copy_from(const T* host, const Shape& shape, Index offset = 0) const {
    upload(static_cast<void*>(data() + offset), static_cast<const void*>(host), shape, sizeof(T));
  }
  void copy_to(T* host, const Shape& shape, Index offset = 0) const {
    download(host, data() + offset, shape, sizeof(T));
  }
  [[nodiscard]] T* data() const { return data_.get(); }

 private:
  struct Free {
    void operator()(T* data) const { cudaFree(static_cast<void*>(data)); }
  };

  std::unique_ptr<T, Free> data_;
};

// Each module defines this: what computes, and its version.
std::string module_version();

}  // namespace hotloop::cuda
