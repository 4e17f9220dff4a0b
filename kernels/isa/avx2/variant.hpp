#pragma once

#include "core/processor.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {

struct Avx2 {
  static constexpr const char* kName = "avx2";
  static const char* obstacle() {
    return kIsX86 ? obstacle_on(x86_features()) : "the processor is not x86-64";
  }

  static constexpr bool has_instructions(const X86Features& features) {
    constexpr std::uint32_t kFmaAndAvx = 1U << 12 | 1U << 28;
    constexpr std::uint32_t kAvx2 = 1U << 5;
    return has_all(features.leaf1_ecx, kFmaAndAvx) && has_all(features.leaf7_ebx, kAvx2);
  }

  static constexpr const char* obstacle_on(const X86Features& features) {
    constexpr std::uint32_t kYmmState = 0x06;
    if (!has_instructions(features)) return "the processor lacks AVX2 and FMA";
    if (has_all(features.saved_registers, kYmmState)) return nullptr;
    return "the operating system does not save AVX registers";
  }
};

}  // namespace hotloop::kernels
