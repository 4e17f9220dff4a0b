// What the compiler makes of plain loops when it may use all of this processor. There are no
// checks of arguments here, as there are none in CoMD.
#include <hotloop/hotloop.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <type_traits>
#include <utility>

#include "drivers/peers/batch_loop.hpp"

namespace {

template <class Body>
void for_each_index(int64_t count, const Body& body) {
  if (omp_get_max_threads() == 1) {
    for (int64_t i = 0; i < count; ++i) body(i);
    return;
  }
#pragma omp parallel for firstprivate(body)
  for (int64_t i = 0; i < count; ++i) body(i);
}

template <class T>
int64_t advance(int64_t boxes, const int32_t* counts, const int32_t* species, const T* masses, T dt,
                const T* p, T* r) {
  for_each_index(boxes, [=](int64_t box) {
    const int64_t first = box * HOTLOOP_BOX_SLOTS;
    for (int64_t slot = first; slot < first + counts[box]; ++slot) {
      const T inverse_mass = 1 / masses[species[slot]];
      for (int64_t i = 3 * slot; i < 3 * slot + 3; ++i) r[i] += dt * p[i] * inverse_mass;
    }
  });
  return 0;
}

// One FMA per value: no more work than any stream over the two arrays.
template <class T>
int64_t stream(int64_t values, T scale, const T* p, T* r) {
  for_each_index(values, [=](int64_t i) { r[i] += scale * p[i]; });
  return 0;
}

// What a user writes for tiny matrices: the order is a constant, so the compiler unrolls the loops.
template <int Most = 12, class Use>
[[gnu::always_inline]] inline int64_t with_order(int64_t n, const Use& use) {
  if constexpr (Most == 0) {
    return use(n);
  } else {
    return n == Most ? use(std::integral_constant<int64_t, Most>{}) : with_order<Most - 1>(n, use);
  }
}

// Calls `body(i)` from `first` up to `end`, and without a loop if the order is a constant.
template <class Order, class Body>
[[gnu::always_inline]] inline void repeat(int64_t first, int64_t end, const Body& body) {
  if constexpr (std::is_integral_v<Order>) {
    for (int64_t i = first; i < end; ++i) body(i);
  } else {
#pragma GCC unroll 12
    for (int64_t i = first; i < end; ++i) body(i);
  }
}

template <bool IsUpper, class Order, class T>
[[gnu::noinline, gnu::flatten]] int64_t cholesky(Order n, T* a, Order lda) {
  const auto l = [=](int64_t i, int64_t j) -> T& {
    return IsUpper ? a[j + i * lda] : a[i + j * lda];
  };
  int64_t status = 0;
  repeat<Order>(0, n, [&](int64_t j) {
    T pivot = l(j, j);
    repeat<Order>(0, j, [&](int64_t k) { pivot -= l(j, k) * l(j, k); });
    if (!(pivot > 0) && status == 0) status = j + 1;
    const T reciprocal = 1 / (l(j, j) = std::sqrt(pivot));
    repeat<Order>(j + 1, n, [&](int64_t i) {
      T sum = l(i, j);
      repeat<Order>(0, j, [&](int64_t k) { sum -= l(i, k) * l(j, k); });
      l(i, j) = sum * reciprocal;
    });
  });
  return status;
}

template <class Order, class T>
[[gnu::noinline, gnu::flatten]] int64_t lu(Order m, Order n, T* a, Order lda, int32_t* pivots) {
  int64_t status = 0;
  repeat<Order>(0, std::min<int64_t>(m, n), [&](int64_t j) {
    T* column = a + j * lda;
    int64_t row = j;
    T largest = std::abs(column[j]);
    repeat<Order>(j + 1, m, [&](int64_t i) {
      row += (i - row) * (std::abs(column[i]) > largest);
      largest = std::max(largest, std::abs(column[i]));
    });
    pivots[j] = static_cast<int32_t>(row + 1);
    repeat<Order>(0, n, [&](int64_t k) { std::swap(a[j + k * lda], a[row + k * lda]); });
    if (largest == 0 && status == 0) status = j + 1;
    const T reciprocal = largest == 0 ? 0 : 1 / column[j];
    repeat<Order>(j + 1, m, [&](int64_t i) { column[i] *= reciprocal; });
    repeat<Order>(j + 1, n, [&](int64_t k) {
      const T above = a[j + k * lda];
      repeat<Order>(j + 1, m, [&](int64_t i) { a[i + k * lda] -= column[i] * above; });
    });
  });
  return status;
}

// Gives `use` the factorization of one matrix.
template <class T, class Use>
int64_t with_cholesky(char triangle, int64_t n, int64_t lda, const Use& use) {
  const auto of = [&](auto order, auto ld) {
    return triangle == 'L' ? use([=](T* a) { return cholesky<false>(order, a, ld); })
                           : use([=](T* a) { return cholesky<true>(order, a, ld); });
  };
  return lda != n ? of(n, lda) : with_order(n, [&](auto order) { return of(order, order); });
}

template <class T, class Use>
int64_t with_lu(int64_t m, int64_t n, int64_t lda, const Use& use) {
  const auto of = [&](auto rows, auto cols, auto ld) {
    return use([=](T* a, int32_t* pivots) { return lu(rows, cols, a, ld, pivots); });
  };
  if (m != n || lda != n) return of(m, n, lda);
  return with_order(n, [&](auto order) { return of(order, order, order); });
}

template <class T>
int64_t cholesky_batch(char triangle, int64_t n, T* a, int64_t lda, int64_t stride, int64_t count,
                       int64_t* statuses) {
  return with_cholesky<T>(triangle, n, lda, [=](auto factor) {
    return hotloop::loop_over_batch(count, statuses,
                                    [=](int64_t k) { return factor(a + k * stride); });
  });
}

template <class T>
int64_t lu_batch(int64_t n, T* a, int64_t lda, int64_t stride, int32_t* pivots, int64_t count,
                 int64_t* statuses) {
  return with_lu<T>(n, n, lda, [=](auto factor) {
    return hotloop::loop_over_batch(
        count, statuses, [=](int64_t k) { return factor(a + k * stride, pivots + k * n); });
  });
}

// Solves L U x = P b in place. Cholesky has no pivots, and a diagonal in both factors.
template <class Order, class T, class Lower, class Upper>
[[gnu::noinline, gnu::flatten]] void solve(Order n, Lower l, Upper u, const int32_t* pivots, T* x) {
  if (pivots != nullptr) repeat<Order>(0, n, [&](int64_t i) { std::swap(x[i], x[pivots[i] - 1]); });
  repeat<Order>(0, n, [&](int64_t i) {
    T sum = x[i];
    repeat<Order>(0, i, [&](int64_t k) { sum -= l(i, k) * x[k]; });
    x[i] = pivots != nullptr ? sum : sum * (1 / l(i, i));
  });
  repeat<Order>(0, n, [&](int64_t done) {
    const int64_t i = n - 1 - done;
    T sum = x[i];
    repeat<Order>(0, done, [&](int64_t k) { sum -= u(i, n - 1 - k) * x[n - 1 - k]; });
    x[i] = sum * (1 / u(i, i));
  });
}

template <class T>
struct Strided {
  const T* a;
  int64_t down;
  int64_t across;
  T operator()(int64_t i, int64_t j) const { return a[i * down + j * across]; }
};

// `triangle` is the one that stores Cholesky's factor, or else N.
template <class T>
int64_t solve_batch(char triangle, int64_t n, int64_t nrhs, const T* a, int64_t lda, int64_t stride,
                    const int32_t* pivots, T* b, int64_t ldb, int64_t b_stride, int64_t count,
                    int64_t* statuses) {
  return with_order(n, [=](auto order) {
    return hotloop::loop_over_batch(count, statuses, [=](int64_t k) {
      const Strided<T> stored{a + k * stride, 1, lda};
      const Strided<T> transposed{a + k * stride, lda, 1};
      for (int64_t j = 0; j < nrhs; ++j) {
        solve(order, triangle == 'U' ? transposed : stored, triangle == 'L' ? transposed : stored,
              pivots == nullptr ? nullptr : pivots + k * n, b + k * b_stride + j * ldb);
      }
      return 0;
    });
  });
}

}  // namespace

const char* hotloop_build_info(const char* key) {
  return std::string_view(key) == "version"
             ? HOTLOOP_COMPILER
             : "-O3 -march=native -fno-math-errno -fno-tree-slp-vectorize";
}

int64_t hotloop_advance_position_f32(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t /*species_count*/,
                                     const float* masses, float dt, const float* p, float* r) {
  return advance(boxes, atom_counts, species, masses, dt, p, r);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return stream(3 * atoms, dt / mass, p, r);
}

int64_t hotloop_advance_position_f64(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t /*species_count*/,
                                     const double* masses, double dt, const double* p, double* r) {
  return advance(boxes, atom_counts, species, masses, dt, p, r);
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return stream(3 * atoms, dt / mass, p, r);
}

int64_t hotloop_cholesky_f32(char triangle, int64_t n, float* a, int64_t lda) {
  return with_cholesky<float>(triangle, n, lda, [=](auto factor) { return factor(a); });
}

int64_t hotloop_lu_f32(int64_t m, int64_t n, float* a, int64_t lda, int32_t* pivots) {
  return with_lu<float>(m, n, lda, [=](auto factor) { return factor(a, pivots); });
}

int64_t hotloop_cholesky_batch_f32(char triangle, int64_t n, float* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch(triangle, n, a, lda, stride, count, statuses);
}

int64_t hotloop_lu_batch_f32(int64_t n, float* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch(n, a, lda, stride, pivots, count, statuses);
}

int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  return with_cholesky<double>(triangle, n, lda, [=](auto factor) { return factor(a); });
}

int64_t hotloop_lu_f64(int64_t m, int64_t n, double* a, int64_t lda, int32_t* pivots) {
  return with_lu<double>(m, n, lda, [=](auto factor) { return factor(a, pivots); });
}

int64_t hotloop_cholesky_batch_f64(char triangle, int64_t n, double* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch(triangle, n, a, lda, stride, count, statuses);
}

int64_t hotloop_lu_batch_f64(int64_t n, double* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch(n, a, lda, stride, pivots, count, statuses);
}

int64_t hotloop_cholesky_solve_batch_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                         int64_t lda, int64_t stride, float* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses) {
  return solve_batch(triangle, n, nrhs, a, lda, stride, nullptr, b, ldb, b_stride, count, statuses);
}

int64_t hotloop_lu_solve_batch_f32(char transpose, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, float* b,
                                   int64_t ldb, int64_t b_stride, int64_t count,
                                   int64_t* statuses) {
  if (transpose != 'N') return -1;
  return solve_batch('N', n, nrhs, a, lda, stride, pivots, b, ldb, b_stride, count, statuses);
}

int64_t hotloop_cholesky_solve_batch_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                         int64_t lda, int64_t stride, double* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses) {
  return solve_batch(triangle, n, nrhs, a, lda, stride, nullptr, b, ldb, b_stride, count, statuses);
}

int64_t hotloop_lu_solve_batch_f64(char transpose, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, double* b,
                                   int64_t ldb, int64_t b_stride, int64_t count,
                                   int64_t* statuses) {
  if (transpose != 'N') return -1;
  return solve_batch('N', n, nrhs, a, lda, stride, pivots, b, ldb, b_stride, count, statuses);
}
