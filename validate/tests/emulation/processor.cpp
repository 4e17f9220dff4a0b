// Stands in for core/processor.cpp: the emulated avx512 variant needs only AVX2.
#include "core/processor.hpp"

hotloop::kernels::X86Features hotloop::kernels::x86_features() {
  __builtin_cpu_init();
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return has_avx2 ? X86Features{~0U, ~0U, ~0U} : X86Features{};
}
