#include "core/variant.hpp"

namespace hotloop::kernels {

const char* processor_obstacle(VariantId variant) {
  if (variant == VariantId::reference || variant == VariantId::scalar) return nullptr;
#ifdef __x86_64__
  // These builtins also ask XGETBV whether the operating system saves the registers.
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  if (variant == VariantId::avx2) {
    return avx2 ? nullptr : "the processor or operating system lacks AVX2 and FMA";
  }
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
  return avx512 ? nullptr : "the processor or operating system lacks AVX-512 (F, VL and DQ)";
#else
  return "the processor is not x86-64";
#endif
}

}  // namespace hotloop::kernels
