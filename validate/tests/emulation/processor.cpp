// Stands in for core/processor.cpp: the emulated avx512 variant needs only AVX2.
#include "core/variant.hpp"

const char* hotloop::kernels::processor_obstacle(VariantId variant) {
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return variant < VariantId::avx2 || avx2 ? nullptr : "the emulation needs AVX2 and FMA";
}
