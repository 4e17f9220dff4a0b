// What the kernels need beyond CUDA's built-in functions. The only assembly is here, and
// tests/emulation/ has the same functions for the host.
#pragma once

#include <cuda_runtime.h>

namespace hotloop::cuda {

// The block's share, of the size that its launch asked for.
template <class Contents>
__device__ Contents& shared_memory() {
  extern __shared__ __align__(16) unsigned char shared_bytes[];
  return *reinterpret_cast<Contents*>(shared_bytes);
}

// Starts a copy of 16 aligned bytes, from global to shared memory.
__device__ inline void start_copy(void* to, const void* from) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(to));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(from) : "memory");
}

// The copies that this thread has started since the last call become a group.
__device__ inline void close_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all of this thread's groups but the latest few.
template <int kUnfinished>
__device__ void await_copies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kUnfinished) : "memory");
}

__device__ inline int load_acquire(const int* counter) {
  int value;
  asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(counter) : "memory");
  return value;
}

__device__ inline void store_release(int* counter, int value) {
  asm volatile("st.release.gpu.global.s32 [%0], %1;" ::"l"(counter), "r"(value) : "memory");
}

// The compiler turns a plain choice between array entries into an index, and then moves the array
// from registers to memory.
__device__ inline float choose(bool first, float a, float b) {
  asm("{.reg .pred p; setp.ne.s32 p, %2, 0; selp.f32 %0, %0, %1, p;}"
      : "+f"(a)
      : "f"(b), "r"(static_cast<int>(first)));
  return a;
}
__device__ inline double choose(bool first, double a, double b) {
  asm("{.reg .pred p; setp.ne.s32 p, %2, 0; selp.f64 %0, %0, %1, p;}"
      : "+d"(a)
      : "d"(b), "r"(static_cast<int>(first)));
  return a;
}

// The same value, which the compiler cannot know. It would keep every load's address in registers
// for the store to the same place.
__device__ inline int unrecognized(int value) { return __shfl_sync(~0U, value, 0); }

// C += A B on the tensor cores, by a whole warp, where A is 16 x 4 and B is 4 x 8. Lane 4 g + t has
// A(g, t), A(g + 8, t), B(t, g), and of C the columns 2 t and 2 t + 1 in the rows g and g + 8.
__device__ inline void multiply_add(double& top_left, double& top_right, double& bottom_left,
                                    double& bottom_right, double top, double bottom, double b) {
#if __CUDA_ARCH__ >= 900  // where two of the smaller shape run at half the rate
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
      "{%0,%1,%2,%3};"
      : "+d"(top_left), "+d"(top_right), "+d"(bottom_left), "+d"(bottom_right)
      : "d"(top), "d"(bottom), "d"(b));
#else
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%4}, {%6}, {%0,%1};\n"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2,%3}, {%5}, {%6}, {%2,%3};"
      : "+d"(top_left), "+d"(top_right), "+d"(bottom_left), "+d"(bottom_right)
      : "d"(top), "d"(bottom), "d"(b));
#endif
}

}  // namespace hotloop::cuda
