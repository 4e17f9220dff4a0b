// The sizes at which the dense kernels are validated.
#pragma once

#include <string>
#include <vector>

#include "validate/cases.hpp"

namespace hotloop {

struct Shape {
  Index rows;
  Index cols;
  Index nrhs;

  [[nodiscard]] std::string name() const;
  bool operator==(const Shape&) const = default;
};

// Those of LAPACK's own tester.
std::vector<Shape> lapack_shapes(Depth depth);

// Both sides of every vector width, tile, block size and change of algorithm.
std::vector<Shape> edge_shapes(Depth depth);

// Fewer, for the cases that cost an O(n^3) solution by Eigen.
std::vector<Shape> oracle_shapes(Depth depth);

std::vector<Shape> rectangles(Depth depth);

struct Place {
  Index n;
  Index column;
  bool in_panels = false;  // as a large matrix would be, by way of small caches
};

// The first, a middle and the last column, at a size for each path through a kernel.
std::vector<Place> breakdown_places(Depth depth);

}  // namespace hotloop
