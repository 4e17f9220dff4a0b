// The ways of laying a kernel's arrays out in memory. Each exposes faults that the others hide.
#pragma once

#include <vector>

#include "validate/array.hpp"

namespace hotloop {

struct Layout {
  enum Position {
    before_fence,  // an access past the end crashes, and so does a write to an input
    after_fence,   // an access before the start crashes; aligned to a page
    unaligned      // off every vector's alignment
  };
  // What surrounds the entries. A NaN spoils any arithmetic, but a pivot search passes over it.
  enum Filling { signalling_nans, huge_numbers };

  Position position = unaligned;
  Filling filling = signalling_nans;
  Index matrix_padding = 0;  // lda - rows
  Index rhs_padding = 0;     // ldb - rows
  bool lowercase = false;    // of the letters among the arguments
};

// Tight; padded; and with a power of two as the leading dimension. Fewer for a large matrix.
std::vector<Layout> usual_layouts(Index rows);

// Column offsets beyond 2^32, with a leading dimension that still fits LAPACK's integers.
inline constexpr Layout kHugeLayout{Layout::unaligned, Layout::signalling_nans, 1 << 27, 1 << 28};

}  // namespace hotloop
