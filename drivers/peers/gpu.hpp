// The contenders that compute on a GPU. Each comes from a module that is loaded only when asked
// for, and never by a process that will fork workers: CUDA does not survive that.
#pragma once

#include <filesystem>

#include "drivers/peers/peer.hpp"

namespace hotloop {

struct GpuContender {
  std::string name;
  std::string module;
  bool is_peer;
  std::vector<std::string> kernels;

  [[nodiscard]] std::filesystem::path file() const;
};

inline constexpr const char* kCudaReference = "cuda_reference";

// Null if that is none's name.
const GpuContender* find_gpu_contender(const std::string& name);
std::vector<std::string> gpu_contender_names(bool with_peers);

// For the commands that do not use one.
[[noreturn]] void refuse_gpu(const std::string& name);

// An error of CUDA's, such as too little memory, which its routines throw.
struct GpuError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Refuses, with the reason, if there is no module, driver or GPU. Its `code_path` is the device.
Peer load_on_gpu(const GpuContender& wanted);

}  // namespace hotloop
