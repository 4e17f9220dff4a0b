// Arrays that own their memory.
#pragma once

#include <hotloop/hotloop.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <vector>

namespace hotloop {

using Index = std::int64_t;

// Errors are measured in this type. Its exponent range also covers products of scaled inputs.
using Wide = long double;

template <Real T>
inline constexpr double kUnitRoundoff = std::numeric_limits<T>::epsilon() / 2.0;

template <Real T>
inline constexpr const char* kPrecisionName = std::same_as<T, float> ? "f32" : "f64";

// Aligns to a cache line and leaves new elements untouched, so that a page is placed by the thread
// that first writes to it.
template <class T>
struct UntouchedAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  UntouchedAllocator() = default;
  template <class U>
  explicit UntouchedAllocator(const UntouchedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kAlignment));
  }
  void deallocate(T* data, std::size_t /*count*/) { ::operator delete(data, kAlignment); }
  void construct(T* /*place*/) {}
  void construct(T* place, const T& value) { *place = value; }
  bool operator==(const UntouchedAllocator&) const = default;
};

template <class T>
using Array = std::vector<T, UntouchedAllocator<T>>;

template <class T>
using ConstView = MatrixView<const T>;

// Column-major and unpadded.
template <class T>
struct Matrix {
  Index rows = 0;
  Index cols = 0;
  Array<T> entries;

  Matrix() = default;
  Matrix(Index m, Index n, T value = 0) : rows(m), cols(n), entries(m * n, value) {}

  template <class Entry>
  static Matrix generate(Index m, Index n, const Entry& entry) {
    Matrix a(m, n);
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < m; ++i) a(i, j) = static_cast<T>(entry(i, j));
    }
    return a;
  }

  // From any matrix or view.
  template <class Other>
  static Matrix copy_of(const Other& a) {
    return generate(a.rows, a.cols, a);
  }
  template <class Other>
  static Matrix transpose_of(const Other& a) {
    return generate(a.cols, a.rows, [&](Index i, Index j) { return a(j, i); });
  }

  T& operator()(Index i, Index j) { return entries[i + j * rows]; }
  const T& operator()(Index i, Index j) const { return entries[i + j * rows]; }
  [[nodiscard]] MatrixView<T> view() { return {entries.data(), rows, cols}; }
  [[nodiscard]] ConstView<T> view() const { return {entries.data(), rows, cols}; }
};

inline bool in_triangle(Triangle triangle, Index i, Index j) {
  return triangle == Triangle::lower ? i >= j : i <= j;
}

inline const char* name_of(Triangle triangle) {
  return triangle == Triangle::lower ? "lower" : "upper";
}

}  // namespace hotloop
