// Reading and writing linear systems. docs/formats.md has the rules.
#pragma once

#include <optional>
#include <string>

#include "validate/array.hpp"

namespace hotloop {

template <Real T>
struct System {
  Matrix<T> a;
  std::optional<Matrix<T>> b;  // only Rodinia's files have one
};

// Reads a square matrix in Matrix Market's or Rodinia's format, whichever the file is in.
// Refuses before allocating if memory cannot hold it `copies` times.
template <Real T>
System<T> read_system(const std::string& path, int copies);

template <Real T>
System<T> read_rodinia_system(const std::string& path, int copies);

// Matrix Market with `rows` rows, or just that many numbers.
template <Real T>
Matrix<T> read_right_hand_side(const std::string& path, Index rows);

// Matrix Market for a name that ends in .mtx, commas for .csv, and otherwise spaces between the
// columns. Each number has the fewest digits that give it back exactly.
template <Real T>
std::string format_matrix(const Matrix<T>& a, const std::string& path);

// Names an entry that differs from its mirror image, if there is one.
template <Real T>
std::optional<std::string> find_asymmetry(const Matrix<T>& a);

}  // namespace hotloop
