// The variants, and the choice between them at run time.
//
// A kernel declares `template <class Variant, class T> Index kernel(...)`. Its reference.cpp
// instantiates that for Reference, and its tuned.cpp, compiled once per instruction set, for the
// others.
#pragma once

#include <hotloop/hotloop.h>

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Reference {};
struct Scalar {};
struct Avx2 {};
struct Avx512 {};

// From narrowest to widest.
enum class VariantId { reference, scalar, avx2, avx512, unavailable };

VariantId selected_variant();

// Why the processor cannot run this variant, or null.
const char* processor_obstacle(VariantId variant);

// Calls `kernel.operator()<Variant>()` for the selected variant.
template <class Kernel>
Index dispatch(const Kernel& kernel) {
  switch (selected_variant()) {
    case VariantId::reference:
      return kernel.template operator()<Reference>();
    case VariantId::scalar:
      return kernel.template operator()<Scalar>();
#ifdef __x86_64__
    case VariantId::avx2:
      return kernel.template operator()<Avx2>();
    case VariantId::avx512:
      return kernel.template operator()<Avx512>();
#endif
    default:
      return HOTLOOP_ERROR_VARIANT;
  }
}

}  // namespace hotloop::kernels
