// The variants, and the choice between them at run time.
//
// A kernel declares `template <class Variant, class T> Index kernel(...)`. Its reference.cpp
// instantiates that for Reference, and its tuned.cpp, compiled once per instruction set, for the
// type in that set's variant.hpp.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// Every variant has these members.
struct Reference {
  static constexpr const char* kName = "reference";
  // Why it cannot run here, or null. This is compiled for any processor, without the variant's
  // flags.
  static const char* obstacle() { return nullptr; }
};

// One that is for another architecture, or that HOTLOOP_LEAVE_OUT names.
template <class Variant>
struct Unbuilt {
  static constexpr const char* kName = Variant::kName;
  static const char* obstacle() {
    const char* own = Variant::obstacle();
    return own != nullptr ? own : "it was left out of this build";
  }
};

template <class Variant>
inline constexpr bool kIsBuilt = true;
template <class Variant>
inline constexpr bool kIsBuilt<Unbuilt<Variant>> = false;

template <class... Variants>
struct VariantList {};

}  // namespace hotloop::kernels
