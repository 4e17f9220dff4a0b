#pragma once

#include "core/variant.hpp"

namespace hotloop::kernels {

struct Neon {
  static constexpr const char* kName = "neon";
#ifdef __aarch64__
  static constexpr bool kIsBuilt = true;
#else
  static constexpr bool kIsBuilt = false;
#endif
  // Linux's ABI for AArch64 requires it.
  static const char* obstacle() { return kIsBuilt ? nullptr : "the processor is not AArch64"; }
};

}  // namespace hotloop::kernels
