// Inverses in place of the factors, by substitutions on blocks of the identity's columns. Each
// leaves out the rows that stay zero, so the flops are LAPACK's. No diagonal entry may be zero.
#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "core/arguments.hpp"
#include "core/floating_point.hpp"
#include "lapack/kernels.hpp"

namespace hotloop::lapack {

using kernels::Index;
using kernels::Matrix;

// A wider block wastes flops on its own triangle, and a narrower one packs the factor more often.
inline Index inverse_block_width(Index n) {
  return kernels::clamp(kernels::round_up(n / 8, 24), 24, 192);
}

template <class T>
void set_identity(const Matrix<T>& x) {
  for (Index j = 0; j < x.cols; ++j) {
    std::fill_n(x.at(0, j), x.rows, T{0});
    x(j, j) = 1;
  }
}

// In tiles, which stay in the cache. With `is_trapezoid`, only what is on or below from's diagonal.
template <class T>
void copy_transposed(const Matrix<T>& from, const Matrix<T>& to, bool is_trapezoid) {
  constexpr Index kTile = 8;
  for (Index first = 0; first < from.cols; first += kTile) {
    for (Index i = is_trapezoid ? first : 0; i < from.rows; ++i) {
      const Index end =
          std::min(first + kTile, is_trapezoid ? std::min(i + 1, from.cols) : from.cols);
      for (Index j = first; j < end; ++j) to(j, i) = from(i, j);
    }
  }
}

// Column by column: z = L22^-1 l21 / -l11, x11 = 1 / l11^2 + z^T z, x21 = L22^-T z.
template <class T>
[[gnu::noinline]] void invert_cholesky_unblocked(bool is_upper, const Matrix<T>& a) {
  const auto l = [&](Index i, Index j) -> T& { return is_upper ? a(j, i) : a(i, j); };
  const Index n = a.rows;
  for (Index j = 0; j < n; ++j) {
    const T first = 1 / l(j, j);
    l(j, j) = first * first;
    for (Index i = j + 1; i < n; ++i) {
      T sum = -l(i, j) * first;
      for (Index k = j + 1; k < i; ++k) sum -= l(i, k) * l(k, j);
      l(i, j) = sum / l(i, i);
      l(j, j) += l(i, j) * l(i, j);
    }
    for (Index i = n - 1; i > j; --i) {
      for (Index k = i + 1; k < n; ++k) l(i, j) -= l(k, i) * l(k, j);
      l(i, j) /= l(i, i);
    }
  }
}

// From its diagonal down, a column of the inverse needs only the factor from that column on.
template <class T>
void invert_cholesky(char triangle, const Matrix<T>& a) {
  const Index n = a.rows;
  const Index width = std::min(inverse_block_width(n), n);
  const bool is_upper = kernels::is_letter(triangle, 'U');
  const std::unique_ptr<T[]> room(new (std::nothrow) T[n * width]);
  if (!room) {
    const kernels::PlainMode mode;
    return invert_cholesky_unblocked(is_upper, a);
  }
  for (Index first = 0; first < n; first += width) {
    const Matrix<T> rest = a.block({first, n}, {first, n});
    const Matrix<T> x{room.get(), rest.rows, std::min(width, rest.rows), rest.rows};
    set_identity(x);
    Kernels<T>::cholesky_solve(triangle, x.rows, x.cols, rest.data, rest.ld, x.data, x.ld);
    if (is_upper) {
      copy_transposed(x, rest, true);
    } else {
      for (Index j = 0; j < x.cols; ++j) std::copy_n(x.at(j, j), x.rows - j, rest.at(j, j));
    }
  }
}

// First U becomes its inverse, and then X L = U^-1 is solved from the last column back.
template <class T>
[[gnu::noinline]] void invert_lu_unblocked(const Matrix<T>& a, T* column) {
  const Index n = a.rows;
  for (Index j = 0; j < n; ++j) {
    a(j, j) = 1 / a(j, j);
    for (Index i = 0; i < j; ++i) {
      T sum = 0;
      for (Index k = i; k < j; ++k) sum += a(i, k) * a(k, j);
      a(i, j) = -sum * a(j, j);
    }
  }
  for (Index j = n - 1; j >= 0; --j) {
    for (Index i = j + 1; i < n; ++i) column[i] = std::exchange(a(i, j), T{0});
    for (Index k = j + 1; k < n; ++k) {
      for (Index i = 0; i < n; ++i) a(i, j) -= a(i, k) * column[k];
    }
  }
}

// (L U)^-1, given room for one `column`. It solves for the transpose, so that X L U - I is what is
// small, as in LAPACK.
template <class T>
void invert_lu(const Matrix<T>& a, T* column) {
  const Index n = a.rows;
  const Index ld = n + (n % 128 == 0 ? 8 : 0);  // or a row would lie in few sets of the cache
  const std::unique_ptr<T[]> room(new (std::nothrow) T[ld * n]);
  if (!room) {
    const kernels::PlainMode mode;
    return invert_lu_unblocked(a, column);
  }
  const Matrix<T> x{room.get(), n, n, ld};
  set_identity(x);
  const Index width = inverse_block_width(n);
  for (Index first = 0; first < n; first += width) {
    Kernels<T>::forward('U', 'N', n - first, std::min(width, n - first), a.at(first, first), a.ld,
                        x.at(first, first), x.ld);
  }
  Kernels<T>::back('L', 'U', n, n, a.data, a.ld, x.data, x.ld);
  copy_transposed(x, a, false);
}

}  // namespace hotloop::lapack
