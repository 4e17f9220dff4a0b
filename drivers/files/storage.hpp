// Checking a matrix's size, and filling it with no second copy.
#pragma once

#include <string>

#include "validate/array.hpp"

namespace hotloop {

// The most rows or columns that a file may have. In f64 that is 466 GiB.
inline constexpr Index kLargestOrder = 250'000;

struct Expected {
  // Of a right-hand side, which may also be one row of that length. 0 asks for a square matrix.
  Index rows = 0;
  // How many times memory must hold the matrix.
  int copies = 1;
  // Beside a square matrix: 1 if b is its last column.
  Index extra_cols = 0;

  [[nodiscard]] bool is_square() const { return rows == 0; }
};

// Empty if the shape is as expected.
std::string shape_fault(Index rows, Index cols, const Expected& expected);

// Refuses a wrong shape, and a size beyond the limit or beyond memory, naming `place`.
void check_size(const std::string& place, Index rows, Index cols, std::size_t entry_bytes,
                const Expected& expected);

// Page faults would otherwise take longer than parsing a table of short numbers.
void prefer_huge_pages(void* start, std::size_t bytes);

// The entries are not initialized.
template <Real T>
Matrix<T> allocate(const std::string& place, Index rows, Index cols, const Expected& expected) {
  check_size(place, rows, cols, sizeof(T), expected);
  Matrix<T> a;
  a.rows = rows;
  a.cols = cols;
  a.entries.resize(rows * cols);
  prefer_huge_pages(a.entries.data(), a.entries.size() * sizeof(T));
  return a;
}

// Fills a column-major matrix by rows. It gathers a few, so that it writes whole cache lines.
template <Real T>
class RowWriter {
 public:
  explicit RowWriter(Matrix<T>& a)
      : a_(a),
        height_(std::clamp<Index>(kMostEntries / a.cols, 1, std::min<Index>(a.rows, 32))),
        rows_(height_ * a.cols) {}

  // Where the next row's entries go.
  [[nodiscard]] T* row() { return &rows_[gathered_ * a_.cols]; }

  void commit() {
    ++gathered_;
    if (gathered_ < height_ && written_ + gathered_ < a_.rows) return;
    for (Index j = 0; j < a_.cols; ++j) {
      for (Index i = 0; i < gathered_; ++i) a_(written_ + i, j) = rows_[i * a_.cols + j];
    }
    written_ += gathered_;
    gathered_ = 0;
  }

 private:
  static constexpr Index kMostEntries = 1 << 19;

  Matrix<T>& a_;
  Index height_;
  Array<T> rows_;
  Index gathered_ = 0;
  Index written_ = 0;
};

}  // namespace hotloop
