// Preloaded, these replace three kernels by wrong ones.
#include <hotloop/hotloop.h>

#include <cmath>

int64_t hotloop_cholesky_f64(char, int64_t, double*, int64_t) { return 0; }

int64_t hotloop_gaussian_f32(int64_t, int64_t, float*, int64_t, float* b, int64_t) {
  b[0] = NAN;
  return 0;
}

int64_t hotloop_advance_position_f64(int64_t, const int32_t*, const int32_t*, int64_t,
                                     const double*, double, const double*, double*) {
  return 0;
}

// Loaded as a peer, this is a wrong LAPACK.
extern "C" void dpotrf_(const char*, const int*, double*, const int*, int* info) { *info = 0; }
