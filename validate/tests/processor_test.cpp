#include "core/processor.hpp"

#include <gtest/gtest.h>

namespace hotloop::kernels {
namespace {

// CPUID as a Skylake server gives it.
constexpr X86Features kSkylake{0x7ffefbff, 0xd39ffffb, 0xe7};

TEST(Processor, CountsRegistersThatTheSystemDoesNotSaveAsAbsent) {
  X86Features features = kSkylake;
  EXPECT_EQ(obstacle_on(features, VariantId::avx512), nullptr);
  for (const std::uint32_t saved : {0x07, 0x27, 0x67}) {
    features.saved_registers = saved;
    EXPECT_STREQ(obstacle_on(features, VariantId::avx512),
                 "the operating system does not save AVX-512 registers");
    EXPECT_EQ(obstacle_on(features, VariantId::avx2), nullptr);
  }
  features.saved_registers = 0x03;
  EXPECT_STREQ(obstacle_on(features, VariantId::avx2),
               "the operating system does not save AVX registers");
  EXPECT_EQ(obstacle_on(features, VariantId::scalar), nullptr);
}

TEST(Processor, NeedsEveryExtensionThatAVariantIsCompiledFor) {
  for (const int bit : {16, 17, 31}) {
    X86Features features = kSkylake;
    features.leaf7_ebx &= ~(1U << bit);
    EXPECT_NE(obstacle_on(features, VariantId::avx512), nullptr) << bit;
  }
  X86Features without_fma = kSkylake;
  without_fma.leaf1_ecx &= ~(1U << 12);
  EXPECT_NE(obstacle_on(without_fma, VariantId::avx2), nullptr);
  EXPECT_NE(obstacle_on(without_fma, VariantId::avx512), nullptr);
}

}  // namespace
}  // namespace hotloop::kernels
