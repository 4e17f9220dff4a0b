#pragma once

#include "core/variant.hpp"

namespace hotloop::kernels {

struct Scalar {
  static constexpr const char* kName = "scalar";
  static const char* obstacle() { return nullptr; }
};

}  // namespace hotloop::kernels
