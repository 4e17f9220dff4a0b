// Forward substitution (L X = B or U^T X = B) and back substitution (U X = B or L^T X = B), the
// latter after Rodinia's BackSub.
//
// Reads one triangle of a column-major matrix, and overwrites B with X.
// Returns the first column with a zero on the diagonal, or 0.
// n^2 flops per right-hand side; the triangle is read once, and B is read and written once.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The ways through the tuned variants. plan.hpp chooses one.
enum class SubstitutionPath {
  whole_vectors,
  runs,
  runs_on_team,
  one_panel,
  unpacked_panels,
  panels,
  panels_on_team,
  batches,
  unblocked
};
inline constexpr const char* kSubstitutionPaths[]{
    "substitution: whole vectors",   "substitution: runs",
    "substitution: runs on team",    "substitution: one panel",
    "substitution: unpacked panels", "substitution: panels",
    "substitution: panels on team",  "substitution: batches",
    "substitution: unblocked"};

template <class T>
struct Factor {
  Triangle triangle;
  Diagonal diagonal;
  Matrix<const T> a;
};

template <class Variant, Direction D, class T>
Index substitute(const Factor<T>& factor, const Matrix<T>& b);

template <class Variant, class T>
Index substitute_twice(const Factor<T>& forward, const Factor<T>& back, const Matrix<T>& b) {
  const Index first = substitute<Variant, Direction::forward>(forward, b);
  const Index second = substitute<Variant, Direction::back>(back, b);
  return second != 0 ? second : first;
}

}  // namespace hotloop::kernels
