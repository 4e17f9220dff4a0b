#pragma once

#include <cmath>
#include <cstdint>

namespace hotloop::comd {

// CoMD's generator. Each atom has streams of its own, so no result depends on the threads.
class Random {
 public:
  Random(std::uint32_t atom, std::uint32_t purpose)
      : state_(hash(atom) << 32 | hash(atom + purpose)) {
    for (int draw = 0; draw < 10; ++draw) uniform();
  }

  // The product wraps at 64 bits before the modulus, as in CoMD.
  double uniform() {
    state_ = state_ * 437799614237992725U % ((std::uint64_t{1} << 61) - 1);
    return static_cast<double>(state_) * 0x1p-61;
  }

  double gaussian() {
    for (;;) {
      const double x = 2 * uniform() - 1;
      const double y = 2 * uniform() - 1;
      const double square = x * x + y * y;
      if (square > 0 && square < 1) return y * std::sqrt(-2 * std::log(square) / square);
    }
  }

 private:
  static std::uint64_t hash(std::uint32_t value) { return std::uint32_t{value * 2654435761U}; }

  std::uint64_t state_;
};

}  // namespace hotloop::comd
