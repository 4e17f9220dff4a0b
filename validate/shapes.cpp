#include "validate/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hotloop {

std::string Shape::name() const {
  return fmt::format("{}n:{}/nrhs:{}", rows == cols ? "" : fmt::format("m:{}/", rows), cols, nrhs);
}

std::vector<Shape> lapack_shapes(Depth depth) {
  std::vector<Shape> shapes;
  for (const Index n : {0, 1, 2, 3, 5, 10, 50}) {
    for (const Index nrhs : {1, 2, 15}) shapes.push_back({n, n, nrhs});
  }
  shapes.push_back({70, 70, 5});  // beyond the reference's block size
  if (depth == Depth::full) shapes.insert(shapes.end(), {{132, 132, 5}, {301, 301, 1}});
  return shapes;
}

std::vector<Shape> edge_shapes(Depth depth) {
  const bool full = depth == Depth::full;
  std::vector<Shape> shapes;
  // The widest tile has 48 rows. By 200, every variant has left the paths for small matrices.
  for (Index n = 1; n <= 200; ++n) {
    if (n <= 33 || (full && n <= 100)) shapes.push_back({n, n, 1});
    if (n <= 50 || full || (n >= 63 && n <= 65) || n == 96 || n == 128 || n == 129)
      shapes.push_back({n, n, 2 + n % 23});
  }
  shapes.insert(shapes.end(), {{9, 9, 0}, {21, 21, 300}, {256, 256, 62}, {531, 531, 5}});
  if (!full) return shapes;
  for (Index nrhs = 2; nrhs <= 66; ++nrhs) {
    const Shape shape{99, 99, nrhs};
    if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) shapes.push_back(shape);
  }
  for (const Index edge : {256, 384, 512}) {
    for (Index n = edge - 1; n <= edge + 1; ++n) shapes.push_back({n, n, n % 2 == 0 ? 1 : 9});
  }
  shapes.insert(shapes.end(), {{30, 30, 4200}, {767, 767, 3}, {1024, 1024, 1}});
  return shapes;
}

std::vector<Shape> oracle_shapes(Depth depth) {
  std::vector<Shape> shapes;
  for (Index n = 1; n <= (depth == Depth::full ? 132 : 50); ++n)
    shapes.push_back({n, n, 1 + n % 3});
  shapes.push_back({241, 241, 2});
  if (depth == Depth::full) shapes.insert(shapes.end(), {{600, 600, 1}, {1100, 1100, 4}});
  return shapes;
}

std::vector<Shape> rectangles(Depth depth) {
  std::vector<Shape> shapes;
  for (const Index m : {0, 1, 3, 17, 50, 310}) {
    for (const Index n : {0, 1, 2, 8, 21, 263}) {
      if (m != n) shapes.push_back({m, n, 0});
    }
  }
  if (depth == Depth::full) shapes.insert(shapes.end(), {{3001, 130, 0}, {130, 1001, 0}});
  return shapes;
}

std::vector<Place> breakdown_places(Depth depth) {
  std::vector<Place> places{{1, 1}};
  for (const Index n : {5, 50, 230, 700}) {
    if (n == 700 && depth == Depth::quick) continue;
    places.insert(places.end(), {{n, 1}, {n, n / 2 + 1}, {n, n}});
  }
  places.insert(places.end(), {{230, 1, true}, {230, 116, true}, {230, 230, true}});
  return places;
}

}  // namespace hotloop
