#include <array>
#include <cstdlib>
#include <string_view>

#include "core/dispatch.hpp"
#include "core/once.hpp"

namespace hotloop::kernels {
namespace {

struct Entry {
  const char* name;
  const char* (*obstacle)();
};

template <class... Listed>
constexpr std::array<Entry, sizeof...(Listed)> entries_of(VariantList<Listed...> /*variants*/) {
  return {Entry{Listed::kName, Listed::obstacle}...};
}

constexpr auto kEntries = entries_of(Variants{});
constexpr int kVariants = kEntries.size();

int find_variant(const char* name) {
  if (name == nullptr) return kNoVariant;
  const std::string_view wanted = name;
  for (int place = kVariants - 1; place >= 0; --place) {
    if (wanted == kEntries[place].name) return place;
    if (wanted == "best" && kEntries[place].obstacle() == nullptr) return place;
  }
  return kNoVariant;
}

int variant_from_environment() {
  const char* forced = std::getenv("HOTLOOP_VARIANT");
  const char* name = forced != nullptr && *forced != '\0' ? forced : "best";
  return hotloop_variant_obstacle(name) == nullptr ? find_variant(name) : kNoVariant;
}

HOTLOOP_THREAD_LOCAL bool falls_back = false;

}  // namespace

constinit std::atomic<int> selection{kNoVariant};

int resolve_selection() {
  const int asked = once<variant_from_environment>();
  if (asked == kNoVariant) return falls_back ? find_variant("best") : asked;
  int selected = kNoVariant;
  return selection.compare_exchange_strong(selected, asked) ? asked : selected;
}

}  // namespace hotloop::kernels

using namespace hotloop::kernels;

const char* hotloop_variant_name(int index) {
  return index >= 0 && index < kVariants ? kEntries[index].name : nullptr;
}

const char* hotloop_variant_obstacle(const char* name) {
  const int place = find_variant(name);
  return place == kNoVariant ? "there is no such variant" : kEntries[place].obstacle();
}

int64_t hotloop_set_variant(const char* name) {
  if (hotloop_variant_obstacle(name) != nullptr) return HOTLOOP_ERROR_VARIANT;
  selection.store(find_variant(name), std::memory_order_relaxed);
  return 0;
}

void hotloop_allow_fallback(int allowed) { falls_back = allowed != 0; }

const char* hotloop_variant() { return hotloop_variant_name(selected_variant()); }
