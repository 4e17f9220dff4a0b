#include "validate/measure.hpp"

#include <fmt/format.h>

namespace hotloop {
namespace {

std::string describe_status(Index status) {
  if (status == 0) return "success";
  if (status == HOTLOOP_ERROR_MEMORY) return "that it is out of memory";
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
  return Measure::violation("the kernel reported " + describe_status(status) +
                            (expected == 0 ? "" : " instead of " + describe_status(expected)));
}

}  // namespace hotloop
