#include "validate/layout.hpp"

#include <bit>

namespace hotloop {

std::vector<Layout> usual_layouts(Index rows) {
  std::vector<Layout> layouts{{Layout::before_fence},
                              {Layout::unaligned, Layout::signalling_nans, 3, 5}};
  if (rows > 500) return {layouts[rows % 2]};
  if (rows <= 200) {
    const auto aligned = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(rows) + 1));
    layouts.push_back({Layout::after_fence, Layout::huge_numbers, aligned - rows, 0, true});
  }
  return layouts;
}

}  // namespace hotloop
