#include "validate/dense_trials.hpp"

#include "validate/guarded.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

// Runs `solve(x)` on a copy of B, and judges the result as a solution of A X = B, or of A^T X = B.
template <Real T, class Solve>
Measure judge_solve(const Problem<T>& problem, Index padding, bool transposed, const Solve& solve) {
  Guarded<T> x(problem.b, padding);
  Measure worst = expect_status(solve(x));
  worst.keep_worst(x.untouched());
  const Operator<T> a{problem.a.view(), Operator<T>::full, false, transposed};
  worst.keep_worst(Ratios<T>::solve(a, x.view(), problem.b.view()));
  if (!transposed) {
    worst.keep_worst(Ratios<T>::forward_error(x.view(), problem.x.view(), problem.condition));
  }
  return worst;
}

}  // namespace

template <Real T>
Measure DenseTrial<T>::cholesky(const Routines<T>& routines, Triangle triangle) const {
  const Index n = problem.a.rows;
  const char letter = static_cast<char>(triangle);
  Guarded<T> a(problem.a, padding, triangle);
  Measure worst = expect_status(routines.cholesky(letter, n, a.data(), a.ld()), breakdown);
  worst.keep_worst(a.untouched());
  if (breakdown != 0 || !worst.passed()) return worst;

  worst.keep_worst(Ratios<T>::cholesky(problem.a.view(), triangle, a.view()));
  worst.keep_worst(judge_solve(problem, padding, false, [&](Guarded<T>& x) {
    return routines.cholesky_solve(letter, n, problem.b.cols, a.data(), a.ld(), x.data(), x.ld());
  }));
  return worst;
}

template <Real T>
Measure DenseTrial<T>::lu(const Routines<T>& routines) const {
  const Index m = problem.a.rows;
  const Index n = problem.a.cols;
  Guarded<T> a(problem.a, padding);
  std::vector<std::int32_t> pivots(std::min(m, n) + 1, -1);
  Measure worst = expect_status(routines.lu(m, n, a.data(), a.ld(), pivots.data()), breakdown);
  worst.keep_worst(a.untouched());
  if (pivots.back() != -1) worst.keep_worst(Measure::violation("a pivot too many was written"));
  worst.keep_worst(Ratios<T>::lu(problem.a.view(), a.view(), pivots.data()));
  if (breakdown != 0 || m != n || !worst.passed()) return worst;

  for (const char transpose : {'N', 'T'}) {
    worst.keep_worst(judge_solve(problem, padding, transpose == 'T', [&](Guarded<T>& x) {
      return routines.lu_solve(transpose, n, problem.b.cols, a.data(), a.ld(), pivots.data(),
                               x.data(), x.ld());
    }));
  }
  return worst;
}

template <Real T>
Measure DenseTrial<T>::gaussian(const Routines<T>& routines) const {
  const Index n = problem.a.rows;
  const Index nrhs = problem.b.cols;
  Guarded<T> a(problem.a, padding);
  Guarded<T> b(problem.b, padding);
  Measure worst =
      expect_status(routines.gaussian(n, nrhs, a.data(), a.ld(), b.data(), b.ld()), breakdown);
  worst.keep_worst(a.untouched());
  worst.keep_worst(b.untouched());
  if (breakdown != 0 || !worst.passed()) return worst;

  worst.keep_worst(Ratios<T>::lu(problem.a.view(), a.view(), nullptr));
  worst.keep_worst(expect_status(
      routines.back_substitution('U', 'N', n, nrhs, a.data(), a.ld(), b.data(), b.ld())));
  worst.keep_worst(Ratios<T>::hpl({problem.a.view()}, b.view(), problem.b.view()));
  worst.keep_worst(Ratios<T>::forward_error(b.view(), problem.x.view(), problem.condition));
  return worst;
}

template <Real T>
Measure DenseTrial<T>::substitution(const Routines<T>& routines, bool forward, Triangle stored,
                                    bool unit) const {
  const bool transposed = forward != (stored == Triangle::lower);
  Guarded<T> a(transposed ? Matrix<T>::transpose_of(problem.a) : problem.a, padding, stored, unit);
  const Guarded<T> before = a;
  const auto solve = [&](Guarded<T>& x) {
    const auto& routine = forward ? routines.forward_substitution : routines.back_substitution;
    return routine(static_cast<char>(stored), unit ? 'U' : 'N', problem.b.rows, problem.b.cols,
                   a.data(), a.ld(), x.data(), x.ld());
  };
  if (breakdown != 0) {
    Guarded<T> x(problem.b, padding);
    return expect_status(solve(x), breakdown);
  }
  Measure worst = judge_solve(problem, padding, false, solve);
  worst.keep_worst(a.equals(before));
  return worst;
}

template struct DenseTrial<float>;
template struct DenseTrial<double>;

}  // namespace hotloop
