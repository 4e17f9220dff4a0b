#pragma once

#include "core/variant.hpp"

namespace hotloop::kernels {

struct Neon {
  static constexpr const char* kName = "neon";
#ifdef __aarch64__
  static const char* obstacle() { return nullptr; }  // Linux's ABI requires it
#else
  static const char* obstacle() { return "the processor is not AArch64"; }
#endif
};

}  // namespace hotloop::kernels
