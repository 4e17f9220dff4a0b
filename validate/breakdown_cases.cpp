// Matrices on which a kernel must break down at a known column.
#include <fmt/format.h>

#include "validate/dense_trial.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

template <Real T>
Case breakdown_case(DenseKernel kernel, const std::string& name, Index column,
                    const std::function<Matrix<T>()>& make) {
  return dense_case<T>(kernel, name, [=]() -> Trial {
    DenseTrial<T> trial{kernel, {make()}, column};
    trial.problem.direct.b = Matrix<T>(trial.problem.a.rows, 1, 1);
    const bool is_substitution =
        kernel == DenseKernel::forward_substitution || kernel == DenseKernel::back_substitution;
    return [=](Examination& examination) {
      if (is_substitution && examination.implementation().is_peer) {
        throw Unavailable("?trsm has no status to report a zero on the diagonal");
      }
      trial(examination);
    };
  });
}

// Positive definite before `spoil` gets it.
template <Real T, class Spoil>
std::function<Matrix<T>()> spoiled(Index n, const Spoil& spoil) {
  return [=] {
    Random random(n);
    Matrix<T> a = positive_definite_matrix<T>(n, random);
    spoil(a);
    return a;
  };
}

template <Real T>
void add_zero_columns(std::vector<Case>& cases, Index m, Index n, Index column) {
  for (const bool to_the_end : {false, true}) {
    const std::string name =
        fmt::format("{}/{}n:{}/column:{}", to_the_end ? "zero_columns_from" : "zero_column",
                    m == n ? "" : fmt::format("m:{}/", m), n, column);
    // Beyond the last pivot, a zero column is no breakdown.
    cases.push_back(breakdown_case<T>(DenseKernel::lu, name, column <= m ? column : 0, [=] {
      Random random(n);
      Matrix<T> a = random_matrix<T>(m, n, random);
      std::fill_n(&a(0, column - 1), m * (to_the_end ? n - column + 1 : 1), 0);
      return a;
    }));
  }
}

template <Real T>
void add_bad_pivots(std::vector<Case>& cases, Index n, Index column) {
  const Index j = column - 1;
  const std::string place = fmt::format("/n:{}/column:{}", n, column);
  const auto zero_cross = spoiled<T>(n, [=](Matrix<T>& a) {
    for (Index i = 0; i < n; ++i) a(i, j) = a(j, i) = 0;
  });
  for (const DenseKernel kernel :
       {DenseKernel::cholesky, DenseKernel::gaussian, DenseKernel::forward_substitution,
        DenseKernel::back_substitution}) {
    cases.push_back(breakdown_case<T>(kernel, "zero_row_and_column" + place, column, zero_cross));
  }
  add_zero_columns<T>(cases, n, n, column);

  const auto add = [&](const char* name, const auto& spoil) {
    cases.push_back(
        breakdown_case<T>(DenseKernel::cholesky, name + place, column, spoiled<T>(n, spoil)));
  };
  add("nan_pivot", [=](Matrix<T>& a) { a(j, j) = std::numeric_limits<T>::quiet_NaN(); });
  add("negative_pivot", [=](Matrix<T>& a) { a(j, j) = -a(j, j); });
  if (j == 0) return;
  // No look at the input's diagonal finds this one.
  add("indefinite", [=](Matrix<T>& a) { a(j, 0) = a(0, j) = 2 * (a(0, 0) + a(j, j)); });
}

template <Real T>
void add_spoiled_identities(std::vector<Case>& cases) {
  constexpr T kNaN = std::numeric_limits<T>::quiet_NaN();
  const auto add = [&](const char* name, Index n, T diagonal, Index column, const auto& spoil) {
    cases.push_back(breakdown_case<T>(DenseKernel::cholesky, name, column, [=] {
      auto a = Matrix<T>::generate(n, n, [=](Index i, Index j) { return i == j ? diagonal : 0; });
      spoil(a);
      return a;
    }));
  };
  add("nan_on_diagonal", 3, 4, 3, [=](Matrix<T>& a) { a(2, 2) = kNaN; });
  add("nan_below_diagonal", 300, 1, 250, [=](Matrix<T>& a) { a(249, 9) = a(9, 249) = kNaN; });
  add("two_negative_pivots", 300, 1, 200, [](Matrix<T>& a) { a(199, 199) = a(279, 279) = -1; });
  add("semidefinite", 70, 4, 69, [](Matrix<T>& a) { a(68, 1) = a(1, 68) = 4; });
}

}  // namespace

template <Real T>
void add_breakdown_cases(Depth depth, std::vector<Case>& cases) {
  add_bad_pivots<T>(cases, 1, 1);
  for (const Index n : {5, 50, 230, 700}) {
    if (n == 700 && depth == Depth::quick) continue;
    for (const Index column : {Index{1}, n / 2 + 1, n}) add_bad_pivots<T>(cases, n, column);
  }
  for (const Index column : {9, 20, 21}) add_zero_columns<T>(cases, 20, 45, column);
  for (const Index column : {9, 20}) add_zero_columns<T>(cases, 45, 20, column);
  add_spoiled_identities<T>(cases);
}

template void add_breakdown_cases<float>(Depth, std::vector<Case>&);
template void add_breakdown_cases<double>(Depth, std::vector<Case>&);

}  // namespace hotloop
