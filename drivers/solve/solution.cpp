#include "drivers/solve/solution.hpp"

#include <numeric>

#include "drivers/files/matrix_file.hpp"
#include "drivers/support/error.hpp"
#include "validate/norm_estimate.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

// The result of any of the three methods. Elimination is LU with no swaps.
template <Real T>
struct Factors {
  Matrix<T> entries;
  bool symmetric;
  std::vector<std::int32_t> pivots;

  Factors(const Matrix<T>& a, bool by_cholesky)
      : entries(a), symmetric(by_cholesky), pivots(a.rows) {
    std::iota(pivots.begin(), pivots.end(), 1);
  }

  void solve(Transpose transpose, Matrix<T>& x) const {
    breakdown_column(symmetric ? cholesky_solve(Triangle::upper, entries.view(), x.view())
                               : lu_solve(transpose, entries.view(), pivots, x.view()));
  }
};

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
double estimate_condition(const Matrix<T>& a, const Factors<T>& factors) {
  const Wide norm = Ratios<T>::norm1({a.view()});
  // Scaled so that the inverse of a tiny matrix does not overflow.
  const Wide scale = std::min<Wide>(norm, 1);
  const auto inverse = [&](Transpose transpose) {
    return [&, transpose](const WideVector& values) {
      auto x = Matrix<T>::generate(a.rows, 1, [&](Index i, Index) { return values[i] * scale; });
      factors.solve(transpose, x);
      return WideVector(x.entries.begin(), x.entries.end());
    };
  };
  return static_cast<double>(norm / scale *
                             norm1_of_map(a.cols, inverse(Transpose::no), inverse(Transpose::yes)));
}

template <Real T>
Solution<T> solve_by(const Matrix<T>& a, const Matrix<T>& b, const std::string& method) {
  Factors<T> factors(a, method == "cholesky");
  const MatrixView<T> entries = factors.entries.view();
  Solution<T> solution{.method = method, .status = "", .x = b};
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

  const Measure residual = Ratios<T>::hpl({a.view()}, solution.x.view(), b.view());
  solution.status = residual.passed() ? "ok" : "inaccurate";
  solution.residual_ratio = residual.ratio;
  solution.condition = estimate_condition(a, factors);
  add_determinant(factors, solution);
  return solution;
}

}  // namespace

Index breakdown_column(Status status) {
  if (status.code == HOTLOOP_ERROR_MEMORY) throw std::bad_alloc();
  if (status.code < 0) throw Refusal("the kernel library reported error {}", status.code);
  return status.column();
}

template <Real T>
Solution<T> solve_system(const Matrix<T>& a, const Matrix<T>& b, const std::string& method) {
  if (method == "lu" || method == "gaussian") return solve_by(a, b, method);
  if (const auto asymmetry = find_asymmetry(a)) {
    if (method == "cholesky") throw Refusal("cholesky cannot be used: {}", *asymmetry);
    return solve_by(a, b, "lu");
  }
  const Solution<T> solution = solve_by(a, b, "cholesky");
  return solution.column == 0 || method == "cholesky" ? solution : solve_by(a, b, "lu");
}

template Solution<float> solve_system(const Matrix<float>&, const Matrix<float>&,
                                      const std::string&);
template Solution<double> solve_system(const Matrix<double>&, const Matrix<double>&,
                                       const std::string&);

}  // namespace hotloop
