// The C++ interface of hotloop's kernels: typed views over <hotloop/hotloop.h>, which has each
// function's contract. Shapes that do not agree are reported as the C argument that they spoil.
#pragma once

#include <hotloop/hotloop.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

namespace hotloop {

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

enum class Triangle : char { lower = 'L', upper = 'U' };
enum class Diagonal : char { stored = 'N', unit = 'U' };
enum class Transpose : char { no = 'N', yes = 'T' };

// A column-major matrix in memory that the caller owns.
template <class T>
struct MatrixView {
  T* data;
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t ld;

  MatrixView(T* entries, std::int64_t m, std::int64_t n, std::int64_t leading_dimension)
      : data(entries), rows(m), cols(n), ld(leading_dimension) {}
  MatrixView(T* entries, std::int64_t m, std::int64_t n)
      : MatrixView(entries, m, n, std::max<std::int64_t>(m, 1)) {}

  operator MatrixView<const T>() const { return {data, rows, cols, ld}; }
  T& operator()(std::int64_t i, std::int64_t j) const { return data[i + j * ld]; }
};

// Square matrices of one order, `stride` entries apart.
template <class T>
struct BatchView {
  T* data;
  std::int64_t order;
  std::int64_t count;
  std::int64_t ld = std::max<std::int64_t>(order, 1);
  std::int64_t stride = ld * order;

  MatrixView<T> operator[](std::int64_t k) const { return {data + k * stride, order, order, ld}; }

  operator BatchView<const T>() const requires(!std::is_const_v<T>) {
    return {data, order, count, ld, stride};
  }
};

// Their right-hand sides: a matrix like `first` for each, `stride` entries apart.
template <class T>
struct SidesView {
  MatrixView<T> first;
  std::int64_t stride = first.ld * first.cols;
};

// Of a batch, a positive code is the number of matrices that broke down.
struct [[nodiscard]] Status {
  std::int64_t code = 0;

  [[nodiscard]] bool ok() const { return code == 0; }
  // The column of a breakdown, counted from 1, or 0 if there was none.
  [[nodiscard]] std::int64_t column() const { return std::max<std::int64_t>(code, 0); }
};

namespace detail {

// Keeps an input out of template deduction, so that it converts from a writable view or a vector.
template <class T>
using Input = std::type_identity_t<T>;

template <Real T, class F32, class F64, class... Args>
Status call(F32 f32, F64 f64, Args... args) {
  if constexpr (std::same_as<T, float>) {
    return {f32(args...)};
  } else {
    return {f64(args...)};
  }
}

// -1, which the C interface refuses, unless `a` is square and has as many rows as `b`.
template <class A, class B>
std::int64_t order(MatrixView<A> a, MatrixView<B> b) {
  return a.rows == a.cols && a.rows == b.rows ? a.rows : -1;
}

}  // namespace detail

template <Real T>
Status cholesky(Triangle triangle, MatrixView<T> a) {
  return detail::call<T>(hotloop_cholesky_f32, hotloop_cholesky_f64, static_cast<char>(triangle),
                         detail::order(a, a), a.data, a.ld);
}

template <Real T>
Status lu(MatrixView<T> a, std::span<std::int32_t> pivots) {
  if (std::ssize(pivots) < std::min(a.rows, a.cols)) return {-5};
  return detail::call<T>(hotloop_lu_f32, hotloop_lu_f64, a.rows, a.cols, a.data, a.ld,
                         pivots.data());
}

template <Real T>
Status cholesky_batch(Triangle triangle, BatchView<T> a, std::span<std::int64_t> statuses) {
  if (std::ssize(statuses) < a.count) return {-7};
  return detail::call<T>(hotloop_cholesky_batch_f32, hotloop_cholesky_batch_f64,
                         static_cast<char>(triangle), a.order, a.data, a.ld, a.stride, a.count,
                         statuses.data());
}

template <Real T>
Status lu_batch(BatchView<T> a, std::span<std::int32_t> pivots, std::span<std::int64_t> statuses) {
  if (a.order > 0 && std::ssize(pivots) / a.order < a.count) return {-5};
  if (std::ssize(statuses) < a.count) return {-7};
  return detail::call<T>(hotloop_lu_batch_f32, hotloop_lu_batch_f64, a.order, a.data, a.ld,
                         a.stride, pivots.data(), a.count, statuses.data());
}

template <Real T>
Status cholesky_solve_batch(Triangle triangle, detail::Input<BatchView<const T>> a, SidesView<T> b,
                            std::span<std::int64_t> statuses) {
  if (std::ssize(statuses) < a.count) return {-11};
  return detail::call<T>(hotloop_cholesky_solve_batch_f32, hotloop_cholesky_solve_batch_f64,
                         static_cast<char>(triangle), detail::order(a[0], b.first), b.first.cols,
                         a.data, a.ld, a.stride, b.first.data, b.first.ld, b.stride, a.count,
                         statuses.data());
}

template <Real T>
Status lu_solve_batch(Transpose transpose, detail::Input<BatchView<const T>> a,
                      std::span<const std::int32_t> pivots, SidesView<T> b,
                      std::span<std::int64_t> statuses) {
  if (a.order > 0 && std::ssize(pivots) / a.order < a.count) return {-7};
  if (std::ssize(statuses) < a.count) return {-12};
  return detail::call<T>(hotloop_lu_solve_batch_f32, hotloop_lu_solve_batch_f64,
                         static_cast<char>(transpose), detail::order(a[0], b.first), b.first.cols,
                         a.data, a.ld, a.stride, pivots.data(), b.first.data, b.first.ld, b.stride,
                         a.count, statuses.data());
}

template <Real T>
Status gaussian(MatrixView<T> a, MatrixView<T> b) {
  return detail::call<T>(hotloop_gaussian_f32, hotloop_gaussian_f64, detail::order(a, b), b.cols,
                         a.data, a.ld, b.data, b.ld);
}

template <Real T>
Status gaussian_rodinia(std::int64_t n, T* a, T* multipliers, T* b) {
  return detail::call<T>(hotloop_gaussian_rodinia_f32, hotloop_gaussian_rodinia_f64, n, a,
                         multipliers, b);
}

template <Real T>
Status forward_substitution(Triangle triangle, Diagonal diagonal,
                            detail::Input<MatrixView<const T>> a, MatrixView<T> b) {
  return detail::call<T>(hotloop_forward_substitution_f32, hotloop_forward_substitution_f64,
                         static_cast<char>(triangle), static_cast<char>(diagonal),
                         detail::order(a, b), b.cols, a.data, a.ld, b.data, b.ld);
}

template <Real T>
Status back_substitution(Triangle triangle, Diagonal diagonal, detail::Input<MatrixView<const T>> a,
                         MatrixView<T> b) {
  return detail::call<T>(hotloop_back_substitution_f32, hotloop_back_substitution_f64,
                         static_cast<char>(triangle), static_cast<char>(diagonal),
                         detail::order(a, b), b.cols, a.data, a.ld, b.data, b.ld);
}

template <Real T>
Status cholesky_solve(Triangle triangle, detail::Input<MatrixView<const T>> a, MatrixView<T> b) {
  return detail::call<T>(hotloop_cholesky_solve_f32, hotloop_cholesky_solve_f64,
                         static_cast<char>(triangle), detail::order(a, b), b.cols, a.data, a.ld,
                         b.data, b.ld);
}

template <Real T>
Status lu_solve(Transpose transpose, detail::Input<MatrixView<const T>> a,
                std::span<const std::int32_t> pivots, MatrixView<T> b) {
  if (std::ssize(pivots) < a.rows) return {-6};
  return detail::call<T>(hotloop_lu_solve_f32, hotloop_lu_solve_f64, static_cast<char>(transpose),
                         detail::order(a, b), b.cols, a.data, a.ld, pivots.data(), b.data, b.ld);
}

template <Real T>
Status advance_position(std::span<const std::int32_t> atom_counts,
                        std::span<const std::int32_t> species,
                        detail::Input<std::span<const T>> masses, detail::Input<T> dt,
                        detail::Input<std::span<const T>> p, std::span<T> r) {
  const std::size_t slots = atom_counts.size() * HOTLOOP_BOX_SLOTS;
  if (species.size() < slots) return {-3};
  if (p.size() < 3 * slots) return {-7};
  if (r.size() < 3 * slots) return {-8};
  return detail::call<T>(hotloop_advance_position_f32, hotloop_advance_position_f64,
                         std::ssize(atom_counts), atom_counts.data(), species.data(),
                         std::ssize(masses), masses.data(), dt, p.data(), r.data());
}

template <Real T>
Status advance_position_packed(detail::Input<T> mass, detail::Input<T> dt,
                               detail::Input<std::span<const T>> p, std::span<T> r) {
  if (r.size() % 3 != 0) return {-5};
  if (p.size() != r.size()) return {-4};
  return detail::call<T>(hotloop_advance_position_packed_f32, hotloop_advance_position_packed_f64,
                         std::ssize(r) / 3, mass, dt, p.data(), r.data());
}

}  // namespace hotloop
