#pragma once

#include <cstdint>
#include <random>

namespace hotloop {

// The same numbers with every standard library, which std's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  std::int32_t below(std::int64_t bound) {
    return static_cast<std::int32_t>(engine_() % static_cast<std::uint64_t>(bound));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace hotloop
