// What cores, ranks or nodes that should be equally fast are held to.
#pragma once

#include <algorithm>
#include <vector>

namespace hotloop {

inline constexpr double kDefaultSlowThreshold = 0.15;

// The upper median of those within `threshold` of the fastest. Sound hardware cannot be too fast,
// so a slow majority sets no standard; and among many that scatter, the luckiest sets none either.
// Among eight or more, the very fastest `outliers` are passed over. 0 if there are no rates.
inline double typical_rate(std::vector<double> rates, double threshold, std::size_t outliers = 0) {
  constexpr std::size_t kMany = 8;
  if (rates.empty()) return 0;
  std::ranges::sort(rates);
  if (rates.size() >= kMany) rates.resize(rates.size() - outliers);
  const auto group = std::ranges::lower_bound(rates, (1 - threshold) * rates.back());
  return group[(rates.end() - group) / 2];
}

}  // namespace hotloop
