#pragma once

#include <cstring>

#include "validate/inputs.hpp"
#include "validate/ratios.hpp"

namespace hotloop {

// Copies of one matrix, which leave the last vector partly filled.
template <Real T>
struct BothBatches {
  static constexpr Index kCount = 19;

  explicit BothBatches(Index n) : pivots(kCount * n), statuses(kCount) {
    Random random(n);
    a = positive_definite_matrix<T>(n, random);
    l = lu = Matrix<T>::generate(n, kCount * n, [&](Index i, Index j) { return a(i, j % n); });
    x[0] = x[1] = b = random_matrix<T>(n, kCount, random);
  }

  bool run() {
    const Index n = a.rows;
    const BatchView<T> ls{l.entries.data(), n, kCount};
    const BatchView<T> lus{lu.entries.data(), n, kCount};
    const auto sides = [&](int which) { return SidesView<T>{{x[which].entries.data(), n, 1}}; };
    return cholesky_batch(Triangle::lower, ls, statuses).ok() &&
           lu_batch(lus, pivots, statuses).ok() &&
           cholesky_solve_batch(Triangle::lower, ls, sides(0), statuses).ok() &&
           lu_solve_batch(Transpose::no, lus, pivots, sides(1), statuses).ok();
  }

  [[nodiscard]] bool is_right() const {
    const Index n = a.rows;
    for (Index k = 0; k < kCount; ++k) {
      if (!Ratios<T>::cholesky(a.view(), Triangle::lower, {&l.entries[k * n * n], n, n}).passed() ||
          !Ratios<T>::lu(a.view(), {&lu.entries[k * n * n], n, n}, &pivots[k * n]).passed()) {
        return false;
      }
    }
    return std::ranges::all_of(x, [&](const Matrix<T>& one) {
      return Ratios<T>::solve({a.view()}, one.view(), b.view()).passed();
    });
  }

  Matrix<T> a, l, lu, b, x[2];
  std::vector<std::int32_t> pivots;
  std::vector<Index> statuses;
};

// A call of every kernel. The arrays are made beforehand, so `run` adds nothing to what the library
// asks of its host.
template <Real T>
struct EveryKernel {
  static constexpr int kSpecies = 20;

  EveryKernel(Index n, Index nrhs) : pivots(n), counts(n, 37), species(n * HOTLOOP_BOX_SLOTS) {
    Random random(n);
    a = positive_definite_matrix<T>(n, random);
    b = random_matrix<T>(n, nrhs, random);
    momenta = random_matrix<T>(3 * HOTLOOP_BOX_SLOTS, n, random);
    for (int slot = 0; slot < std::ssize(species); ++slot) species[slot] = slot % kSpecies;
    for (Index s = 0; s < kSpecies; ++s) masses.push_back(static_cast<T>(1 << s));
    for (Matrix<T>& factor : factors) factor = a;
    for (Matrix<T>& x : solutions) x = b;
    positions = Matrix<T>(momenta.rows, n);
  }

  void run() {
    const Status statuses[] = {
        cholesky(Triangle::lower, factors[0].view()),
        cholesky_solve(Triangle::lower, factors[0].view(), solutions[0].view()),
        cholesky(Triangle::upper, factors[1].view()),
        cholesky_solve(Triangle::upper, factors[1].view(), solutions[1].view()),
        lu(factors[2].view(), pivots),
        lu_solve(Transpose::no, factors[2].view(), pivots, solutions[2].view()),
        lu_solve(Transpose::yes, factors[2].view(), pivots, solutions[3].view()),
        gaussian(factors[3].view(), solutions[4].view()),
        back_substitution(Triangle::upper, Diagonal::stored, factors[3].view(),
                          solutions[4].view()),
        advance_position<T>(counts, species, masses, 1, momenta.entries, positions.entries)};
    succeeded = std::ranges::all_of(statuses, &Status::ok) &&
                std::ranges::all_of(batches, &BothBatches<T>::run);
  }

  [[nodiscard]] bool is_right() const {
    for (Index box = 0; box < a.rows; ++box) {
      for (Index i = 0; i < positions.rows; ++i) {
        const T mass = masses[species[box * HOTLOOP_BOX_SLOTS + i / 3]];
        if (positions(i, box) != (i / 3 < counts[box] ? momenta(i, box) / mass : 0)) return false;
      }
    }
    return succeeded && std::ranges::all_of(batches, &BothBatches<T>::is_right) &&
           std::ranges::all_of(solutions, [&](const Matrix<T>& x) {
             return Ratios<T>::solve({a.view()}, x.view(), b.view()).passed();
           });
  }

  Matrix<T> a, b, factors[4], solutions[5], momenta, positions;
  std::vector<std::int32_t> pivots, counts, species;
  std::vector<T> masses;
  BothBatches<T> batches[3]{BothBatches<T>(4), BothBatches<T>(6), BothBatches<T>(13)};
  bool succeeded = false;
};

template <Real T = double>
bool every_kernel_is_right(Index n, Index nrhs) {
  EveryKernel<T> kernels(n, nrhs);
  kernels.run();
  return kernels.is_right();
}

template <class T>
bool have_same_bits(const Matrix<T>& x, const Matrix<T>& y) {
  return std::memcmp(x.entries.data(), y.entries.data(), x.entries.size() * sizeof(T)) == 0;
}

}  // namespace hotloop
