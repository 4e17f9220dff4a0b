#include "core/processor.hpp"

#include "core/once.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace hotloop::kernels {

#ifdef __x86_64__
namespace {

X86Features read_features() {
  X86Features features;
  unsigned unused = 0;
  __get_cpuid(1, &unused, &unused, &features.leaf1_ecx, &unused);
  __get_cpuid_count(7, 0, &unused, &features.leaf7_ebx, &unused, &unused);
  // Without OSXSAVE, the instruction itself is illegal.
  if ((features.leaf1_ecx & bit_OSXSAVE) != 0) {
    asm volatile("xgetbv" : "=a"(features.saved_registers), "=d"(unused) : "c"(0));
  }
  return features;
}

}  // namespace

const char* processor_obstacle(VariantId variant) {
  return obstacle_on(once<read_features>(), variant);  // once: a hypervisor traps CPUID
}
#else
const char* processor_obstacle(VariantId variant) {
  const bool portable = variant == VariantId::reference || variant == VariantId::scalar;
  return portable ? nullptr : "the processor is not x86-64";
}
#endif

}  // namespace hotloop::kernels
