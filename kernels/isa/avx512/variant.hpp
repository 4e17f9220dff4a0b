#pragma once

#include "isa/avx2/variant.hpp"

namespace hotloop::kernels {

struct Avx512 {
  static constexpr const char* kName = "avx512";
  static const char* obstacle() { return kIsX86 ? obstacle_on(x86_features()) : Avx2::obstacle(); }

  static constexpr const char* obstacle_on(const X86Features& features) {
    constexpr std::uint32_t kFDqAndVl = 1U << 16 | 1U << 17 | 1U << 31;
    constexpr std::uint32_t kZmmState = 0xe6;
    if (!Avx2::has_instructions(features) || !has_all(features.leaf7_ebx, kFDqAndVl))
      return "the processor lacks AVX-512 (F, VL and DQ)";
    if (has_all(features.saved_registers, kZmmState)) return nullptr;
    return "the operating system does not save AVX-512 registers";
  }
};

}  // namespace hotloop::kernels
