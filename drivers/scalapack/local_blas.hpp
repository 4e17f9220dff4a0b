// blas.so stands between ScaLAPACK and the BLAS. It counts and times the products and triangular
// solves, and gives them to our kernels or to a peer.
#pragma once

#include <array>
#include <cstdint>

namespace hotloop {

struct BlasRoutine {
  const char* name;
  void* peers = nullptr;  // or else our kernels compute it
  std::int64_t calls = 0;
  double flops = 0;
  double seconds = 0;
};

using BlasRoutines = std::array<BlasRoutine, 5>;

}  // namespace hotloop

extern "C" [[gnu::visibility("default")]] hotloop::BlasRoutines* hotloop_blas_routines();
