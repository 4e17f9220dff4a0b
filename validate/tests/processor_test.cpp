#include <gtest/gtest.h>

#include "isa/avx512/variant.hpp"

namespace hotloop::kernels {
namespace {

// CPUID as a Skylake server gives it.
constexpr X86Features kSkylake{0x7ffefbff, 0xd39ffffb, 0xe7};

TEST(Processor, CountsRegistersThatTheSystemDoesNotSaveAsAbsent) {
  X86Features features = kSkylake;
  EXPECT_EQ(Avx512::obstacle_on(features), nullptr);
  for (const std::uint32_t saved : {0x07, 0x27, 0x67}) {
    features.saved_registers = saved;
    EXPECT_STREQ(Avx512::obstacle_on(features),
                 "the operating system does not save AVX-512 registers");
    EXPECT_EQ(Avx2::obstacle_on(features), nullptr);
  }
  features.saved_registers = 0x03;
  EXPECT_STREQ(Avx2::obstacle_on(features), "the operating system does not save AVX registers");
}

TEST(Processor, NeedsEveryExtensionThatAVariantIsCompiledFor) {
  for (const int bit : {16, 17, 31}) {
    X86Features features = kSkylake;
    features.leaf7_ebx &= ~(1U << bit);
    EXPECT_NE(Avx512::obstacle_on(features), nullptr) << bit;
  }
  X86Features without_fma = kSkylake;
  without_fma.leaf1_ecx &= ~(1U << 12);
  EXPECT_NE(Avx2::obstacle_on(without_fma), nullptr);
  EXPECT_NE(Avx512::obstacle_on(without_fma), nullptr);
}

}  // namespace
}  // namespace hotloop::kernels
