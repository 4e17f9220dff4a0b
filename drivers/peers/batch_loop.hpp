// A batch as a peer's user would write it.
#pragma once

#include <omp.h>

#include <cstdint>

namespace hotloop {

// Sets each status to `factor(k)`, and returns how many are not 0.
template <class Factor>
std::int64_t loop_over_batch(std::int64_t count, std::int64_t* statuses, const Factor& factor) {
  std::int64_t breakdowns = 0;
  if (omp_get_max_threads() == 1) {
    for (std::int64_t k = 0; k < count; ++k) breakdowns += (statuses[k] = factor(k)) != 0;
    return breakdowns;
  }
#pragma omp parallel for reduction(+ : breakdowns)
  for (std::int64_t k = 0; k < count; ++k) breakdowns += (statuses[k] = factor(k)) != 0;
  return breakdowns;
}

}  // namespace hotloop
