// Eliminates, and judges both the factors and the solution that they lead to.
#pragma once

#include <fmt/format.h>

#include "validate/dense_calls.hpp"

namespace hotloop {

template <Real T>
void try_gaussian(const DenseCalls<T>& calls) {
  Examination& exam = calls.exam;
  const Problem<T>& problem = calls.problem;
  const auto& eliminate = offered(exam.routines<T>().gaussian);
  const Guarded<T> a("A", problem.a.view(), calls.layout, calls.layout.matrix_padding);
  const Guarded<T> b("B", problem.direct.b.view(), calls.layout, calls.layout.rhs_padding);
  calls.call("gaussian", calls.sizes(a, b),
             [&] { return eliminate(calls.n, calls.nrhs, a.data(), a.ld(), b.data(), b.ld()); });
  exam.check(a.untouched());
  exam.check(b.untouched());
  if (calls.prepared.breakdown != 0) return;
  exam.judge("factors", a.digest() ^ b.digest(), [&] {
    const Matrix<T> x = Ratios<T>::back_substitute(a.view(), b.view());
    Measure worst = Ratios<T>::lu(problem.a.view(), a.view(), nullptr);
    worst.keep_worst(Ratios<T>::entries("A", a.view(), problem.factors.view()));
    worst.keep_worst(Ratios<T>::hpl({problem.a.view()}, x.view(), problem.direct.b.view()));
    worst.keep_worst(calls.distance_from(problem.direct, x.view()));
    return worst;
  });
}

template <Real T>
constexpr DenseKernel<T> kGaussian{"gaussian", try_gaussian<T>};

}  // namespace hotloop
