// Reading linear systems. docs/matrix-files.md has the rules.
#pragma once

#include <optional>
#include <string>

#include "drivers/files/input.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/files/storage.hpp"

namespace hotloop {

template <Real T>
struct System {
  Matrix<T> a;
  std::optional<Matrix<T>> b = {};  // only Rodinia's files have one
  char separator = 0;               // only tables have one
};

// Reads whichever format the contents are in, compressed or not.
template <Real T>
System<T> read_any_format(Input input, const Expected& expected, const FileLayout& layout);

// A square matrix. Refuses before allocating if memory cannot hold it `copies` times.
template <Real T>
System<T> read_system(const std::string& path, int copies, const FileLayout& layout = {}) {
  return read_any_format<T>(open_input(path), {.copies = copies}, layout);
}

// Any number of columns, each with `rows` entries. One row of that length counts as a column.
template <Real T>
Matrix<T> read_right_hand_side(const std::string& path, Index rows, const FileLayout& layout = {}) {
  constexpr int kCopies = 16;  // b, x, and x as text
  return read_any_format<T>(open_input(path), {rows, kCopies}, layout).a;
}

// Names an entry that differs from its mirror image, if there is one.
template <Real T>
std::optional<std::string> find_asymmetry(const Matrix<T>& a);

}  // namespace hotloop
