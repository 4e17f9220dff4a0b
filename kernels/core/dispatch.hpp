// The way from the C interface into a kernel.
#pragma once

#include <hotloop/hotloop.h>

#include <atomic>

#include "core/floating_point.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {

// The process's variant. `unavailable` until HOTLOOP_VARIANT has been read, and after a bad one.
[[gnu::visibility("hidden")]] extern std::atomic<VariantId> selection;

// For a selection that is `unavailable`.
VariantId resolve_selection();

inline VariantId selected_variant() {
  const VariantId variant = selection.load(std::memory_order_relaxed);
  return variant != VariantId::unavailable ? variant : resolve_selection();
}

// Calls `kernel.operator()<Variant>()` for the selected variant.
template <class Kernel>
Index dispatch(const Kernel& kernel) {
  const PlainMode mode;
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
