// Factors and solves with each triangle, and judges what comes back.
#pragma once

#include <fmt/format.h>

#include "validate/dense_calls.hpp"

namespace hotloop {

template <Real T>
void try_triangle(const DenseCalls<T>& calls, Triangle triangle) {
  Examination& exam = calls.exam;
  const Problem<T>& problem = calls.problem;
  const char uplo = calls.spelled(static_cast<char>(triangle));
  const auto& factor = offered(exam.routines<T>().cholesky);
  Guarded<T> a("A", problem.a.view(), calls.layout, calls.layout.matrix_padding, {triangle});
  calls.call("cholesky", fmt::format("'{}', n={}, lda={}", uplo, calls.n, a.ld()),
             [&] { return factor(uplo, calls.n, a.data(), a.ld()); });
  exam.check(a.untouched());
  if (calls.prepared.breakdown != 0) return;
  const std::string name = name_of(triangle);
  exam.judge(name, a.digest(), [&] {
    Measure worst = Ratios<T>::cholesky(problem.a.view(), triangle, a.view());
    worst.keep_worst(Ratios<T>::entries("A", a.view(), problem.factors.view(), triangle));
    return worst;
  });

  const auto& routine = exam.routines<T>().cholesky_solve;
  if (!routine || !exam.passed()) return;
  a.freeze();
  calls.solve("cholesky_solve", fmt::format("'{}'", uplo), name + " x", a, false,
              [&](T* b, Index ldb) {
                return routine(uplo, calls.n, calls.nrhs, a.data(), a.ld(), b, ldb);
              });
}

template <Real T>
void try_cholesky(const DenseCalls<T>& calls) {
  try_triangle(calls, Triangle::lower);
  if (calls.exam.passed()) try_triangle(calls, Triangle::upper);
}

template <Real T>
constexpr DenseKernel<T> kCholesky{"cholesky", try_cholesky<T>};

}  // namespace hotloop
