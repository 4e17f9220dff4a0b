// Loops that run as fast as the hardware can, compiled once per instruction set. They belong to
// the harness, so no flag that the kernels are built with can lower a ceiling.
#pragma once

#include <cstdint>

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Probes {
  // Return the flops done.
  double (*multiply_add_f32)(Index rounds);
  double (*multiply_add_f64)(Index rounds);
  // Pass over `count` doubles, a multiple of 1024, and return the bytes moved.
  double (*read)(double* data, Index count);
  double (*update)(double* data, Index count);  // the first half gains the second
  // Word k of a whole array holds a hash of k and a key. Gives `count` of them, from word `first`,
  // the new key, and returns the bits in which any differed from what the old key gives.
  std::uint64_t (*exchange)(std::uint64_t* words, Index first, Index count, std::uint64_t old_key,
                            std::uint64_t new_key);
};

template <class Variant>
Probes probes();

}  // namespace hotloop::kernels
