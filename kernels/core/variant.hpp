// The variants, and the choice between them at run time.
//
// A kernel declares `template <class Variant, class T> Index kernel(...)`. Its reference.cpp
// instantiates that for Reference, and its tuned.cpp, compiled once per instruction set, for the
// others.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Reference {};
struct Scalar {};
struct Avx2 {};
struct Avx512 {};

// From narrowest to widest.
enum class VariantId { reference, scalar, avx2, avx512, unavailable };

// Why the processor cannot run this variant, or null.
const char* processor_obstacle(VariantId variant);

}  // namespace hotloop::kernels
