// Loops that run as fast as the hardware can, compiled once per instruction set. They belong to
// the harness, so no flag that the kernels are built with can lower a ceiling.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Probes {
  // Return the flops done.
  double (*multiply_add_f32)(Index rounds);
  double (*multiply_add_f64)(Index rounds);
  // Pass over `count` doubles, a multiple of 1024, and return the bytes moved.
  double (*read)(double* data, Index count);
  double (*update)(double* data, Index count);  // the first half gains the second
};

template <class Variant>
Probes probes();

}  // namespace hotloop::kernels
