// Pivots that are hard to choose or to divide by, and on which no kernel may break down.
#include <fmt/format.h>

#include <numeric>

#include "validate/dense_trial.hpp"
#include "validate/guarded.hpp"
#include "validate/inputs.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

// s A x = s b with x = (1, ..., 1), where 1 / s overflows. Every step is exact: each pivot of the
// tridiagonal A is 2, and each multiplier 1/2.
template <Real T>
Case subnormal_case(DenseKernel kernel, Index n, Index nrhs) {
  return dense_case<T>(
      kernel, fmt::format("subnormal_pivots/n:{}/nrhs:{}", n, nrhs), [=]() -> Trial {
        // An odd exponent, so that Cholesky's square roots are exact too.
        const double s = std::ldexp(1, std::same_as<T, float> ? -135 : -1031);
        const auto a = Matrix<T>::generate(n, n, [&](Index i, Index j) {
          const bool is_left_out = (kernel == DenseKernel::forward_substitution && i < j) ||
                                   (kernel == DenseKernel::back_substitution && i > j);
          return std::abs(i - j) > 1 || is_left_out ? 0 : s * (i != j ? 1 : i == 0 ? 2 : 2.5);
        });
        const auto row_sum = [&](Index i, Index) {
          return (i > 0 ? a(i, i - 1) : 0) + a(i, i) + (i + 1 < n ? a(i, i + 1) : 0);
        };
        const RightHandSides<T> sides{Matrix<T>::generate(n, nrhs, row_sum),
                                      Matrix<double>(n, nrhs, 1)};
        return DenseTrial<T>{kernel, {a, sides, sides}};
      });
}

// The first column's largest entry is in row `winner`. Its rivals are equal to it and below it, or
// smaller by one unit in the last place and above it.
template <Real T>
Case tie_case(Index rows, Index winner) {
  return dense_case<T>(
      DenseKernel::lu, fmt::format("ties/m:{}/row:{}", rows, winner), [=]() -> Trial {
        Random random(rows);
        Problem<T> problem{random_matrix<T>(rows, std::min<Index>(rows - 1, 40), random)};
        for (Index i = 0; i < rows; ++i) {
          const T size = i + 1 < winner ? std::nextafter(T{1}, T{0}) : 1;
          problem.a(i, 0) = (i + 1 - winner) % 2 == 0 ? -size : size;
        }
        problem.pivots = {static_cast<std::int32_t>(winner)};
        return DenseTrial<T>{DenseKernel::lu, problem};
      });
}

// Factors `a`, and has `judge` look at the factors and the pivots. Any status will do.
template <Real T, class Judge>
Trial unusual_lu(const Matrix<T>& a, const Judge& judge) {
  return [=](Examination& exam) {
    const auto& factor = offered(exam.routines<T>().lu);
    const Layout layout{Layout::before_fence};
    const Guarded<T> factors("A", a.view(), layout, 0);
    const Guarded<std::int32_t> pivots("the pivots", std::vector(a.rows, -1), layout);
    exam.call({kPrecisionName<T>, "lu", fmt::format("m={0}, n={0}, lda={0}", a.rows), layout}, {},
              [&] { return factor(a.rows, a.cols, factors.data(), factors.ld(), pivots.data()); });
    exam.check(factors.untouched());
    exam.check(pivots.untouched());
    exam.check(expect_pivots_in_range(pivots.data(), a.rows, a.cols));
    exam.check(judge(factors.view(), pivots.data()));
  };
}

// Were the NaNs lost, a solve would give a finite answer, and pass for a good one.
template <Real T>
Case nan_column_case(Index n, Index first_nan) {
  const std::string name = fmt::format("nan_column/n:{}/from_row:{}", n, first_nan);
  return dense_case<T>(DenseKernel::lu, name, [=] {
    Random random(n);
    Matrix<T> a = random_matrix<T>(n, n, random);
    std::fill(&a(first_nan - 1, 3), &a(0, 4), std::numeric_limits<T>::quiet_NaN());
    return unusual_lu(a, [n](ConstView<T> factors, const std::int32_t* /*pivots*/) {
      const bool kept = std::any_of(factors.data, factors.data + n * n, [](T x) { return x != x; });
      return kept ? Measure{} : Measure::violation("the factors of a matrix with NaNs have none");
    });
  });
}

// Every pivot search is a tie, and the last column doubles at every step.
template <Real T>
Trial growth_trial() {
  const Matrix<T> a = growth_matrix<T>(60);
  return unusual_lu(a, [a](ConstView<T> factors, const std::int32_t* pivots) {
    std::vector<std::int32_t> in_order(a.rows);
    std::iota(in_order.begin(), in_order.end(), 1);
    Matrix<double> expected = Matrix<double>::copy_of(a);
    for (int i = 0; i < a.rows; ++i) expected(i, a.cols - 1) = std::ldexp(1, i);
    Measure worst = expect_pivots(pivots, in_order);
    worst.keep_worst(Ratios<T>::entries("A", factors, expected.view()));
    return worst;
  });
}

}  // namespace

template <Real T>
void add_pivot_cases(std::vector<Case>& cases) {
  for (const DenseKernel kernel :
       {DenseKernel::cholesky, DenseKernel::lu, DenseKernel::gaussian,
        DenseKernel::forward_substitution, DenseKernel::back_substitution}) {
    cases.push_back(subnormal_case<T>(kernel, 2, 1));
    cases.push_back(subnormal_case<T>(kernel, 70, 1));
    cases.push_back(subnormal_case<T>(kernel, 70, 9));
  }
  for (const Index rows : {7, 30, 203}) {
    for (const Index winner : {Index{1}, rows / 2, rows})
      cases.push_back(tie_case<T>(rows, winner));
    for (const Index row : {Index{1}, rows / 2, rows})
      cases.push_back(nan_column_case<T>(rows, row));
  }
  cases.push_back(dense_case<T>(DenseKernel::lu, "largest_growth", growth_trial<T>));
}

template void add_pivot_cases<float>(std::vector<Case>&);
template void add_pivot_cases<double>(std::vector<Case>&);

}  // namespace hotloop
