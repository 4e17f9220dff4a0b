#pragma once

#include <cmath>
#include <limits>
#include <stdexcept>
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

// A check that cannot be made here, with the reason.
struct Unavailable : std::runtime_error {
  enum Cause { does_not_apply, no_routine, no_resources };

  Unavailable(Cause why, const std::string& reason) : std::runtime_error(reason), cause(why) {}

  Cause cause;
};

// Statuses for what only a LAPACK can get wrong, since it takes everything by address.
inline constexpr int kStatusNeverSet = -7'777'777;
inline constexpr int kScalarOverwritten = -7'777'778;

// A violation unless a kernel returned `expected`.
Measure expect_status(Index status, Index expected = 0);

// Pivots count from 1, as LAPACK's do. `expected` may hold only the first few, or none.
Measure expect_pivots(const std::int32_t* pivots, const std::vector<std::int32_t>& expected);
Measure expect_pivots_in_range(const std::int32_t* pivots, Index rows, Index cols);

}  // namespace hotloop
