#include "drivers/solve/solution.hpp"

#include <cmath>

#include "drivers/solve/accuracy.hpp"
#include "drivers/support/error.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
std::string underflow_in(const System<T>& system) {
  return system.contents.underflow.empty() && system.rhs_contents ? system.rhs_contents->underflow
                                                                  : system.contents.underflow;
}

template <Real T>
void add_determinant(const Factors<T>& factors, Solution<T>& solution) {
  Wide sum = 0;
  solution.det_sign = 1;
  for (Index i = 0; i < factors.entries.rows; ++i) {
    const Wide pivot = factors.entries(i, i);
    sum += std::log(std::abs(pivot));
    if ((pivot < 0) != (factors.pivots[i] != i + 1)) solution.det_sign *= -1;
  }
  solution.log_abs_det = static_cast<double>(factors.symmetric ? 2 * sum : sum);
}

template <Real T>
Solution<T> solve_by(const System<T>& system, const std::string& method) {
  Factors<T> factors(system.a, method == "cholesky");
  const MatrixView<T> entries = factors.entries.view();
  Solution<T> solution{.method = method, .status = "", .x = system.b.value()};
  if (method == "gaussian") {
    solution.column = breakdown_column(gaussian(entries, solution.x.view()));
    if (solution.column != 0) return {method, "zero_pivot", solution.column};
    breakdown_column(
        back_substitution(Triangle::upper, Diagonal::stored, entries, solution.x.view()));
  } else {
    solution.column = breakdown_column(factors.symmetric ? cholesky(Triangle::upper, entries)
                                                         : lu(entries, factors.pivots));
    if (solution.column != 0) {
      return {method, factors.symmetric ? "not_positive_definite" : "singular", solution.column};
    }
    factors.solve(Transpose::no, solution.x);
  }

  solution.verdict = judge(system, solution.x, factors);
  solution.status = solution.verdict.fault.empty() ? "ok" : "inaccurate";
  solution.condition = estimate_condition(system.a, factors);
  add_determinant(factors, solution);
  return solution;
}

template <Real T>
Solution<T> choose_and_solve(const System<T>& system, const std::string& method) {
  if (method == "lu" || method == "gaussian") return solve_by(system, method);
  if (const auto asymmetry = find_asymmetry(system.a)) {
    if (method == "cholesky") throw Refusal("cholesky cannot be used: {}", *asymmetry);
    return solve_by(system, "lu");
  }
  const Solution<T> solution = solve_by(system, "cholesky");
  return solution.column == 0 || method == "cholesky" ? solution : solve_by(system, "lu");
}

}  // namespace

Index breakdown_column(Status status) {
  if (status.code == HOTLOOP_ERROR_MEMORY) throw std::bad_alloc();
  if (status.code < 0) throw Refusal("the kernel library reported error {}", status.code);
  return status.column();
}

template <Real T>
void refuse_any_underflow(const System<T>& system) {
  if (underflow_in(system).empty()) return;
  throw Refusal("{}, and the result may depend on it; scale the system{}", underflow_in(system),
                std::same_as<T, float> ? ", or solve it in f64" : "");
}

template <Real T>
Verdict judge(const System<T>& system, const Matrix<T>& x, const Factors<T>& factors) {
  if (!underflow_in(system).empty() && depends_on_underflow(x, factors))
    refuse_any_underflow(system);
  const Matrix<T>& b = system.b.value();
  const Measure residual = Ratios<T>::hpl({system.a.view()}, x.view(), b.view());
  Verdict verdict{residual.ratio, estimate_error(system.a, b, x, factors)};
  const auto is_finite = [](T value) { return std::isfinite(value); };
  if (verdict.error < kErrorLimit && residual.passed()) return verdict;
  if (!std::ranges::all_of(x.entries, is_finite) ||
      !std::ranges::all_of(factors.entries.entries, is_finite)) {
    verdict.fault = fmt::format("x or the factors overflow {}", kPrecisionName<T>);
  } else if (!residual.passed()) {
    verdict.fault =
        fmt::format("x fails HPL's residual test, with a ratio of {:.3g}", residual.ratio);
  } else {
    verdict.fault = fmt::format(
        "no digit of x can be trusted: the system is singular, or too near that for this method in "
        "{}",
        kPrecisionName<T>);
  }
  return verdict;
}

template <Real T>
Solution<T> solve_system(const System<T>& system, const std::string& method) {
  Solution<T> solution = choose_and_solve(system, method);
  if (solution.column != 0) refuse_any_underflow(system);
  return solution;
}

template Solution<float> solve_system(const System<float>&, const std::string&);
template Solution<double> solve_system(const System<double>&, const std::string&);
template Verdict judge(const System<float>&, const Matrix<float>&, const Factors<float>&);
template void refuse_any_underflow(const System<float>&);

}  // namespace hotloop
