#pragma once

#include <cstring>
#include <optional>

#include "validate/array.hpp"
#include "validate/measure.hpp"

namespace hotloop {

template <class T>
bool same_bits(const T& x, const T& y) {
  return std::memcmp(&x, &y, sizeof(T)) == 0;  // NOLINT: the bits are what is meant
}

// A copy of a matrix, off alignment and with a padded leading dimension, set among NaNs. A kernel
// that uses what it must not read gives NaN, and one that writes there is caught by untouched().
template <Real T>
class Guarded {
 public:
  Guarded(const Matrix<T>& a, Index padding, std::optional<Triangle> triangle = {},
          bool unit_diagonal = false)
      : rows_(a.rows),
        cols_(a.cols),
        ld_(std::max<Index>(a.rows + padding, 1)),
        triangle_(triangle),
        unit_diagonal_(unit_diagonal),
        memory_(2 * kMargin + ld_ * cols_, kGuard) {
    for (Index j = 0; j < cols_; ++j) {
      for (Index i = 0; i < rows_; ++i) {
        if (is_entry(i, j)) view()(i, j) = a(i, j);
      }
    }
  }

  [[nodiscard]] T* data() { return memory_.data() + kMargin; }
  [[nodiscard]] Index ld() const { return ld_; }
  [[nodiscard]] MatrixView<T> view() { return {data(), rows_, cols_, ld_}; }

  [[nodiscard]] Measure untouched() const {
    for (Index place = 0; place < std::ssize(memory_); ++place) {
      const Index offset = place - kMargin;
      if (same_bits(memory_[place], kGuard)) continue;
      if (offset < 0 || !is_entry(offset % ld_, offset / ld_)) {
        return Measure::violation("memory outside the matrix or its triangle was written");
      }
    }
    return {};
  }

  [[nodiscard]] Measure equals(const Guarded& before) const {
    const bool same =
        std::equal(memory_.begin(), memory_.end(), before.memory_.begin(), same_bits<T>);
    return same ? Measure{} : Measure::violation("a read-only matrix was written");
  }

 private:
  static constexpr Index kMargin = 67;
  // Arithmetic quietens a signalling NaN, so even adding zero to it shows.
  static constexpr T kGuard = std::numeric_limits<T>::signaling_NaN();

  [[nodiscard]] bool is_entry(Index i, Index j) const {
    return i < rows_ && j < cols_ && (!triangle_ || in_triangle(*triangle_, i, j)) &&
           !(unit_diagonal_ && i == j);
  }

  Index rows_;
  Index cols_;
  Index ld_;
  std::optional<Triangle> triangle_;
  bool unit_diagonal_;
  Array<T> memory_;
};

}  // namespace hotloop
