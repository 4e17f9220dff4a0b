// What cuBLAS and cuSOLVER have in common.
#pragma once

#include <cublas_v2.h>

#include <stdexcept>
#include <type_traits>

#include "cuda/host/calls.hpp"

namespace hotloop::cuda {

inline void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusName(status));
}

inline cublasHandle_t blas() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) check(cublasCreate(&handle));
  return handle;
}

template <class T, class F32, class F64>
auto* for_precision(F32* f32, F64* f64) {
  if constexpr (std::is_same_v<T, float>) {
    return f32;
  } else {
    return f64;
  }
}

inline int narrowed(Index value) {
  if (value > INT32_MAX) throw std::runtime_error("a size is beyond the library's integers");
  return static_cast<int>(value);
}

// Their batched routines take these. Making them is not timed as a kernel.
template <class T>
DeviceArray<T*> addresses_of(Index n, Index count, T* a) {
  std::vector<T*> addresses(count);
  for (Index k = 0; k < count; ++k) addresses[k] = a + k * n * n;
  return {addresses.data(), {count}};
}

template <class Property>
std::string version_by(const char* library, Property* property) {
  std::string text = library;
  for (const libraryPropertyType part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
    int number = 0;
    property(part, &number);
    text.append(part == MAJOR_VERSION ? " " : ".").append(std::to_string(number));
  }
  return text;
}

}  // namespace hotloop::cuda
