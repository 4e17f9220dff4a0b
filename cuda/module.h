/* What a module for the GPU exports, besides some of the kernels in hotloop.h. Those take the
 * host's arrays, and move them to the device and back.
 *
 * Whatever returns HOTLOOP_ERROR_VARIANT has met an error of CUDA's. */
#ifndef HOTLOOP_CUDA_MODULE_H
#define HOTLOOP_CUDA_MODULE_H

#include <hotloop/hotloop.h>

extern "C" {
#pragma GCC visibility push(default)

struct HotloopGpu {
  const char* name;
  const char* version; /* of the code that computes */
};

int64_t hotloop_gpu_open(struct HotloopGpu* gpu);

/* The calling thread's last error, by name. */
const char* hotloop_gpu_error(void);

/* The device's time since this was last asked. */
void hotloop_gpu_take_seconds(double* kernels, double* transfers);

/* The bytes read plus those written by a copy within the device, far larger than its cache. */
int64_t hotloop_gpu_time_copy(double* bytes_per_second);

#pragma GCC visibility pop
}

#endif
