// What the processor and its operating system say that they support.
#pragma once

#include <cstdint>

namespace hotloop::kernels {

#ifdef __x86_64__
inline constexpr bool kIsX86 = true;
#else
inline constexpr bool kIsX86 = false;
#endif

struct X86Features {
  std::uint32_t leaf1_ecx = 0;        // of CPUID
  std::uint32_t leaf7_ebx = 0;        // of CPUID
  std::uint32_t saved_registers = 0;  // XCR0: what a context switch keeps
};

// None, on another processor.
X86Features x86_features();

constexpr bool has_all(std::uint32_t bits, std::uint32_t wanted) {
  return (bits & wanted) == wanted;
}

// Spares the core's other hardware thread, and the cache line that is being watched.
inline void pause_spinning() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");  // `yield` does nothing on a core with one thread
#endif
}

}  // namespace hotloop::kernels
