// The way from the C interface into a kernel.
#pragma once

#include <hotloop/hotloop.h>

#include <atomic>

#include "core/floating_point.hpp"
#include "variants.hpp"

namespace hotloop::kernels {

inline constexpr int kNoVariant = -1;

// The process's variant, by its place among Variants. None until HOTLOOP_VARIANT has been read, and
// after a bad one.
[[gnu::visibility("hidden")]] extern std::atomic<int> selection;

// For when there is no selection.
int resolve_selection();

inline int selected_variant() {
  const int variant = selection.load(std::memory_order_relaxed);
  return variant != kNoVariant ? variant : resolve_selection();
}

template <class Kernel, class First, class... Rest>
HOTLOOP_INLINE Index call_variant(int place, const Kernel& kernel,
                                  VariantList<First, Rest...> /*variants*/) {
  if constexpr (kIsBuilt<First>) {
    if (place == 0) return kernel.template operator()<First>();
  }
  if constexpr (sizeof...(Rest) > 0) return call_variant(place - 1, kernel, VariantList<Rest...>{});
  return HOTLOOP_ERROR_VARIANT;
}

// Calls `kernel.operator()<Variant>()` for the selected variant.
template <class Kernel>
Index dispatch(const Kernel& kernel) {
  const PlainMode mode;
  return call_variant(selected_variant(), kernel, Variants{});
}

}  // namespace hotloop::kernels
