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
  static constexpr bool kIsBuilt = true;  // for the processors that this build is for
  // Why it cannot run here, or null. This is compiled for any such processor.
  static const char* obstacle() { return nullptr; }
};

template <class... Variants>
struct VariantList {};

}  // namespace hotloop::kernels
