// Rodinia runs each of its two steps over all rows at once on a GPU. Here OpenMP shares them out.
#include "core/team.hpp"
#include "core/variant.hpp"
#include "gaussian/gaussian.hpp"

namespace hotloop::kernels {
namespace {

// For t = 0 ... n - 1, calls `fan1(t, i)` for each i > t, and then `fan2(t, i)` for each
// t < i < fan2_end. Stops at a zero pivot.
template <class T, class Fan1, class Fan2>
Index sweep(Index n, const T* diagonal, Index stride, Index fan2_end, const Fan1& fan1,
            const Fan2& fan2) {
  const Index threads = claim_threads(kAllThreads);
  if (threads == 1) {
    for (Index t = 0; t < n; ++t) {
      if (diagonal[t * stride] == 0) return t + 1;
      for (Index i = t + 1; i < n; ++i) fan1(t, i);
      for (Index i = t + 1; i < fan2_end; ++i) fan2(t, i);
    }
    return 0;
  }
  Index first_zero = 0;
  // Every thread of the region takes part, as `omp for` needs.
  run_on_team(threads, [&](Index rank, Index) {
    for (Index t = 0; t < n; ++t) {
      if (diagonal[t * stride] == 0) {
        if (rank == 0) first_zero = t + 1;
        break;
      }
#pragma omp for
      for (Index i = t + 1; i < n; ++i) fan1(t, i);
#pragma omp for
      for (Index i = t + 1; i < fan2_end; ++i) fan2(t, i);
    }
  });
  return first_zero;
}

}  // namespace

template <class T>
Index gaussian_rodinia(Index n, T* a, T* multipliers, T* b) {
  const auto fan1 = [=](Index t, Index i) { multipliers[i * n + t] = a[i * n + t] / a[t * n + t]; };
  const auto fan2 = [=](Index t, Index i) {
    const T multiplier = multipliers[i * n + t];
    for (Index j = t; j < n; ++j) a[i * n + j] -= multiplier * a[t * n + j];
    b[i] -= multiplier * b[t];
  };
  return sweep(n, a, n + 1, n, fan1, fan2);
}

// The same operations, and so the same bits, with the second step run down the columns of [A B].
template <class Variant, class T>
Index gaussian(const Matrix<T>& a, const Matrix<T>& b) {
  const Index n = a.rows;
  const auto fan1 = [=](Index t, Index i) { a(i, t) = a(i, t) / a(t, t); };
  const auto fan2 = [=](Index t, Index j) {
    T* column = j < n ? a.at(0, j) : b.at(0, j - n);
    const T above = column[t];
    for (Index i = t + 1; i < n; ++i) column[i] -= a(i, t) * above;
  };
  return sweep(n, a.data, a.ld + 1, n + b.cols, fan1, fan2);
}

template Index gaussian_rodinia(Index, float*, float*, float*);
template Index gaussian_rodinia(Index, double*, double*, double*);
template Index gaussian<Reference>(const Matrix<float>&, const Matrix<float>&);
template Index gaussian<Reference>(const Matrix<double>&, const Matrix<double>&);

}  // namespace hotloop::kernels
