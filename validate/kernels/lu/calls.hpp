// Factors, solves with each transposition, and judges what comes back.
#pragma once

#include <fmt/format.h>

#include "validate/dense_calls.hpp"

namespace hotloop {

template <Real T>
void try_lu(const DenseCalls<T>& calls) {
  Examination& exam = calls.exam;
  const Problem<T>& problem = calls.problem;
  const Index m = problem.a.rows;
  const auto& factor = offered(exam.routines<T>().lu);
  Guarded<T> a("A", problem.a.view(), calls.layout, calls.layout.matrix_padding);
  Guarded<std::int32_t> pivots("the pivots", std::vector(std::min(m, calls.n), -1), calls.layout);
  calls.call("lu", fmt::format("m={}, n={}, lda={}", m, calls.n, a.ld()),
             [&] { return factor(m, calls.n, a.data(), a.ld(), pivots.data()); });
  exam.check(a.untouched());
  exam.check(pivots.untouched());
  exam.judge("factors", a.digest() ^ pivots.digest(), [&] {
    Measure worst = expect_pivots(pivots.data(), problem.pivots);
    worst.keep_worst(Ratios<T>::lu(problem.a.view(), a.view(), pivots.data()));
    worst.keep_worst(Ratios<T>::entries("A", a.view(), problem.factors.view()));
    return worst;
  });

  const auto& routine = exam.routines<T>().lu_solve;
  if (!routine || calls.prepared.breakdown != 0 || m != calls.n || !exam.passed()) return;
  a.freeze();
  pivots.freeze();
  for (const char capital : {'N', 'T', 'C'}) {
    const char trans = calls.spelled(capital);
    const bool transposed = capital != 'N';
    calls.solve("lu_solve", fmt::format("'{}'", trans), transposed ? "transposed x" : "x", a,
                transposed, [&](T* b, Index ldb) {
                  return routine(trans, calls.n, calls.nrhs, a.data(), a.ld(), pivots.data(), b,
                                 ldb);
                });
    exam.check(pivots.untouched());
  }
}

template <Real T>
constexpr DenseKernel<T> kLu{"lu", try_lu<T>};

}  // namespace hotloop
