// Solves with the problem's matrix, stored in either triangle, and judges what comes back.
#pragma once

#include <fmt/format.h>

#include "validate/dense_calls.hpp"

namespace hotloop {

template <Real T>
void try_substitution(const DenseCalls<T>& calls, Triangle stored) {
  Examination& exam = calls.exam;
  const Problem<T>& problem = calls.problem;
  const bool forward = calls.prepared.kernel.part == Operator<T>::lower;
  const auto& routine = offered(forward ? exam.routines<T>().forward_substitution
                                        : exam.routines<T>().back_substitution);
  const bool as_given = forward == (stored == Triangle::lower);
  const Matrix<T> transposed = as_given ? Matrix<T>() : Matrix<T>::transpose_of(problem.a);
  Guarded<T> a("A", (as_given ? problem.a : transposed).view(), calls.layout,
               calls.layout.matrix_padding, {stored, calls.prepared.unit_diagonal});
  a.freeze();
  const char uplo = calls.spelled(static_cast<char>(stored));
  const char diag = calls.spelled(calls.prepared.unit_diagonal ? 'U' : 'N');
  calls.solve(calls.prepared.kernel.name, fmt::format("'{}', '{}'", uplo, diag), name_of(stored), a,
              false, [&](T* b, Index ldb) {
                return routine(uplo, diag, calls.n, calls.nrhs, a.data(), a.ld(), b, ldb);
              });
}

template <Real T>
void try_both_triangles(const DenseCalls<T>& calls) {
  try_substitution(calls, Triangle::lower);
  if (calls.exam.passed()) try_substitution(calls, Triangle::upper);
}

template <Real T>
constexpr DenseKernel<T> kForward{.name = "forward_substitution",
                                  .call_and_judge = try_both_triangles<T>,
                                  .part = Operator<T>::lower,
                                  .peers_have_a_status = false};
template <Real T>
constexpr DenseKernel<T> kBack{.name = "back_substitution",
                               .call_and_judge = try_both_triangles<T>,
                               .part = Operator<T>::upper,
                               .peers_have_a_status = false};

}  // namespace hotloop
