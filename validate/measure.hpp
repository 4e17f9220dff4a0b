#pragma once

#include <cmath>
#include <limits>
#include <string>

#include "validate/array.hpp"

namespace hotloop {

// An error in units of roundoff, and the bound that it must stay below.
struct Measure {
  std::string what = "nothing";
  double ratio = 0;
  double limit = 1;

  // A broken contract, which has no size.
  static Measure violation(std::string what) {
    return {std::move(what), std::numeric_limits<double>::infinity(), 0};
  }

  [[nodiscard]] bool passed() const { return ratio < limit; }
  [[nodiscard]] std::string describe() const;

  // Keeps the first failure, or else whichever is nearest its limit. True if that is `other`.
  bool keep_worst(const Measure& other) {
    if (!passed() || other.ratio / other.limit < ratio / limit) return false;
    *this = other;
    return true;
  }
};

// A violation unless a kernel returned `expected`.
Measure expect_status(Index status, Index expected = 0);

}  // namespace hotloop
