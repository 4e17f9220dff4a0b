// What an x86-64 processor and its operating system say that they support.
#pragma once

#include <cstdint>

#include "core/variant.hpp"

namespace hotloop::kernels {

struct X86Features {
  std::uint32_t leaf1_ecx = 0;        // of CPUID
  std::uint32_t leaf7_ebx = 0;        // of CPUID
  std::uint32_t saved_registers = 0;  // XCR0: what a context switch keeps
};

// Why `variant` cannot run there, or null if it can.
constexpr const char* obstacle_on(const X86Features& features, VariantId variant) {
  constexpr std::uint32_t kFmaAndAvx = 1U << 12 | 1U << 28;
  constexpr std::uint32_t kAvx2 = 1U << 5;
  constexpr std::uint32_t kAvx512FDqVl = 1U << 16 | 1U << 17 | 1U << 31;
  constexpr std::uint32_t kYmmState = 0x06;
  constexpr std::uint32_t kZmmState = 0xe6;
  const auto has = [](std::uint32_t bits, std::uint32_t wanted) {
    return (bits & wanted) == wanted;
  };

  const bool avx2 = has(features.leaf1_ecx, kFmaAndAvx) && has(features.leaf7_ebx, kAvx2);
  if (variant == VariantId::avx2) {
    if (!avx2) return "the processor lacks AVX2 and FMA";
    if (!has(features.saved_registers, kYmmState))
      return "the operating system does not save AVX registers";
  } else if (variant == VariantId::avx512) {
    if (!avx2 || !has(features.leaf7_ebx, kAvx512FDqVl))
      return "the processor lacks AVX-512 (F, VL and DQ)";
    if (!has(features.saved_registers, kZmmState))
      return "the operating system does not save AVX-512 registers";
  }
  return nullptr;
}

}  // namespace hotloop::kernels
