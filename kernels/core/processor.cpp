#include "core/processor.hpp"

#include "core/once.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace hotloop::kernels {
namespace {

X86Features read_features() {
  X86Features features;
#ifdef __x86_64__
  unsigned unused = 0;
  __get_cpuid(1, &unused, &unused, &features.leaf1_ecx, &unused);
  __get_cpuid_count(7, 0, &unused, &features.leaf7_ebx, &unused, &unused);
  // Without OSXSAVE, the instruction itself is illegal.
  if ((features.leaf1_ecx & bit_OSXSAVE) != 0) {
    asm volatile("xgetbv" : "=a"(features.saved_registers), "=d"(unused) : "c"(0));
  }
#endif
  return features;
}

}  // namespace

X86Features x86_features() { return once<read_features>(); }  // once: a hypervisor traps CPUID

}  // namespace hotloop::kernels
