#include "validate/norm_estimate.hpp"

#include <cmath>

#include "validate/random.hpp"

namespace hotloop {

Wide norm1(const WideVector& x) {
  Wide sum = 0;
  for (const Wide value : x) sum += std::abs(value);
  return sum;
}

Wide norm1_of_map(Index cols, const LinearMap& times, const LinearMap& transposed_times) {
  constexpr Index kLargestExact = 64;
  constexpr int kClimbs = 2;
  const auto column = [&](Index j) {
    WideVector unit(cols);
    unit[j] = 1;
    return times(unit);
  };

  Wide norm = 0;
  if (cols <= kLargestExact) {
    for (Index j = 0; j < cols; ++j) norm = worse(norm, norm1(column(j)));
    return norm;
  }

  // A random start, because errors can cancel exactly in a regular one.
  Random random(cols);
  WideVector start(cols);
  for (Wide& value : start) value = random.uniform(-1, 1);
  WideVector image = times(start);
  norm = norm1(image) / norm1(start);
  for (int climb = 0; climb < kClimbs; ++climb) {
    for (Wide& value : image) value = value < 0 ? -1 : 1;
    const WideVector slopes = transposed_times(image);
    const auto steepest = std::max_element(
        slopes.begin(), slopes.end(), [](Wide x, Wide y) { return std::abs(x) < std::abs(y); });
    image = column(steepest - slopes.begin());
    norm = worse(norm, norm1(image));
  }
  return norm;
}

}  // namespace hotloop
