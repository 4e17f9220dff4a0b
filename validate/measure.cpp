#include "validate/measure.hpp"

#include <fmt/format.h>

namespace hotloop {
namespace {

std::string describe_status(Index status) {
  if (status == 0) return "success";
  if (status == HOTLOOP_ERROR_MEMORY) return "that it is out of memory";
  if (status < 0 && status > HOTLOOP_ERROR_VARIANT)
    return fmt::format("invalid argument {}", -status);
  return status > 0 ? fmt::format("a breakdown at column {}", status)
                    : fmt::format("error {}", status);
}

}  // namespace

std::string Measure::describe() const {
  if (limit == 0) return what;
  return fmt::format("{} is {:.3g} (limit {:g})", what, ratio, limit);
}

Measure expect_status(Index status, Index expected) {
  if (status == expected) return {};
  if (status == kStatusNeverSet) return Measure::violation("the kernel did not set INFO");
  if (status == kScalarOverwritten) return Measure::violation("the kernel changed a scalar input");
  return Measure::violation("the kernel reported " + describe_status(status) +
                            (expected == 0 ? "" : " instead of " + describe_status(expected)));
}

Measure expect_pivots(const std::int32_t* pivots, const std::vector<std::int32_t>& expected) {
  const auto [wanted, found] = std::mismatch(expected.begin(), expected.end(), pivots);
  if (wanted == expected.end()) return {};
  return Measure::violation(
      fmt::format("pivot {} is row {}, but row {} has the column's first largest entry",
                  found - pivots + 1, *found, *wanted));
}

Measure expect_pivots_in_range(const std::int32_t* pivots, Index rows, Index cols) {
  for (Index j = 0; j < std::min(rows, cols); ++j) {
    if (pivots[j] > j && pivots[j] <= rows) continue;
    return Measure::violation(fmt::format("pivot {} is row {}, out of range", j + 1, pivots[j]));
  }
  return {};
}

}  // namespace hotloop
