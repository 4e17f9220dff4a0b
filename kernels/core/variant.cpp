#include <array>
#include <cstdlib>
#include <string_view>

#include "core/dispatch.hpp"
#include "core/once.hpp"

namespace hotloop::kernels {
namespace {

constexpr std::array kNames{"reference", "scalar", "avx2", "avx512"};
constexpr int kVariants = kNames.size();

VariantId find_variant(const char* name) {
  if (name == nullptr) return VariantId::unavailable;
  const std::string_view wanted = name;
  for (int index = kVariants - 1; index >= 0; --index) {
    const auto variant = static_cast<VariantId>(index);
    if (wanted == kNames[index]) return variant;
    if (wanted == "best" && processor_obstacle(variant) == nullptr) return variant;
  }
  return VariantId::unavailable;
}

VariantId variant_from_environment() {
  const char* forced = std::getenv("HOTLOOP_VARIANT");
  const char* name = forced != nullptr && *forced != '\0' ? forced : "best";
  return hotloop_variant_obstacle(name) == nullptr ? find_variant(name) : VariantId::unavailable;
}

HOTLOOP_THREAD_LOCAL bool falls_back = false;

}  // namespace

constinit std::atomic<VariantId> selection{VariantId::unavailable};

VariantId resolve_selection() {
  const VariantId asked = once<variant_from_environment>();
  if (asked == VariantId::unavailable) return falls_back ? find_variant("best") : asked;
  VariantId selected = VariantId::unavailable;
  return selection.compare_exchange_strong(selected, asked) ? asked : selected;
}

}  // namespace hotloop::kernels

using namespace hotloop::kernels;

const char* hotloop_variant_name(int index) {
  return index >= 0 && index < kVariants ? kNames[index] : nullptr;
}

const char* hotloop_variant_obstacle(const char* name) {
  const VariantId variant = find_variant(name);
  return variant == VariantId::unavailable ? "there is no such variant"
                                           : processor_obstacle(variant);
}

int64_t hotloop_set_variant(const char* name) {
  if (hotloop_variant_obstacle(name) != nullptr) return HOTLOOP_ERROR_VARIANT;
  selection.store(find_variant(name), std::memory_order_relaxed);
  return 0;
}

void hotloop_allow_fallback(int allowed) { falls_back = allowed != 0; }

const char* hotloop_variant() { return hotloop_variant_name(static_cast<int>(selected_variant())); }
