// Matrices on which a kernel must break down at a known column, or must not although it is close.
#include <fmt/format.h>

#include "validate/cases.hpp"
#include "validate/dense_trials.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

template <Real T>
using MakeTrial = std::function<DenseTrial<T>()>;

template <Real T>
Measure judge(const std::string& kernel, const DenseTrial<T>& trial, const Routines<T>& routines) {
  if (kernel == "lu") return trial.lu(routines);
  if (kernel == "gaussian") return trial.gaussian(routines);
  Measure worst;
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    worst.keep_worst(
        kernel == "cholesky"
            ? trial.cholesky(routines, triangle)
            : trial.substitution(routines, kernel == "forward_substitution", triangle, false));
  }
  return worst;
}

template <Real T>
void add(std::vector<Case>& cases, const std::string& kernel, const std::string& name,
         const MakeTrial<T>& make) {
  cases.push_back({kernel, kPrecisionName<T>, name, [=]() -> Trial {
                     return [kernel, trial = make()](const Implementation& implementation) {
                       return judge(kernel, trial, implementation.routines<T>());
                     };
                   }});
}

// A positive definite matrix of order n, which `spoil` makes break down at `column`.
template <Real T, class Spoil>
MakeTrial<T> spoiled(Index n, Index column, const Spoil& spoil) {
  return [=] {
    Random random(n + column);
    DenseTrial<T> trial{
        {positive_definite_matrix<T>(n, random), Matrix<T>(n, 1, 1), {}}, 3, column};
    spoil(trial.problem.a);
    return trial;
  };
}

template <Real T>
void add_zero_pivots(std::vector<Case>& cases, Index n, Index column) {
  const Index j = column - 1;
  const std::string place = fmt::format("/n:{}/column:{}", n, column);
  const auto zero_cross = spoiled<T>(n, column, [=](Matrix<T>& a) {
    for (Index i = 0; i < n; ++i) a(i, j) = a(j, i) = 0;
  });
  for (const char* kernel : {"cholesky", "gaussian", "forward_substitution", "back_substitution"}) {
    add<T>(cases, kernel, "zero_row_and_column" + place, zero_cross);
  }
  for (const bool to_the_end : {false, true}) {
    add<T>(cases, "lu", (to_the_end ? "zero_columns_from" : "zero_column") + place,
           spoiled<T>(n, column, [=](Matrix<T>& a) {
             Random random(n);
             a = random_matrix<T>(n, n, random);
             std::fill_n(&a(0, j), n * (to_the_end ? n - j : 1), 0);
           }));
  }
}

template <Real T>
void add_bad_cholesky_pivots(std::vector<Case>& cases) {
  constexpr T kNaN = std::numeric_limits<T>::quiet_NaN();
  add<T>(cases, "cholesky", "nan_pivot", spoiled<T>(3, 3, [](Matrix<T>& a) { a(2, 2) = kNaN; }));
  add<T>(cases, "cholesky", "nan_below_diagonal",
         spoiled<T>(300, 250, [](Matrix<T>& a) { a(249, 9) = a(9, 249) = kNaN; }));
  add<T>(cases, "cholesky", "two_negative_pivots",
         spoiled<T>(300, 200, [](Matrix<T>& a) { a(199, 199) = a(279, 279) = -1; }));
}

// s [2 1; 1 2.5] x = s (3, 3.5), where 1 / s overflows. Every step is exact.
template <Real T>
void add_subnormal_pivots(std::vector<Case>& cases) {
  const auto system = [](double above, double below) -> MakeTrial<T> {
    return [=] {
      const double s = std::ldexp(1, std::same_as<T, float> ? -135 : -1030);
      const std::array<std::array<double, 2>, 2> a{{{2, above}, {below, 2.5}}};
      return DenseTrial<T>{
          {Matrix<T>::generate(2, 2, [&](Index i, Index j) { return s * a[i][j]; }),
           Matrix<T>::generate(2, 1, [&](Index i, Index) { return s * (a[i][0] + a[i][1]); }),
           Matrix<double>(2, 1, 1)}};
    };
  };
  add<T>(cases, "lu", "subnormal_pivots", system(1, 1));
  add<T>(cases, "gaussian", "subnormal_pivots", system(1, 1));
  add<T>(cases, "forward_substitution", "subnormal_pivots", system(0, 1));
  add<T>(cases, "back_substitution", "subnormal_pivots", system(1, 0));
}

}  // namespace

template <Real T>
void add_breakdown_cases(std::vector<Case>& cases) {
  for (const Index n : {5, 50, 400}) {
    for (const Index column : {Index{1}, n / 2 + 1, n}) add_zero_pivots<T>(cases, n, column);
  }
  add_bad_cholesky_pivots<T>(cases);
  add_subnormal_pivots<T>(cases);
}

template void add_breakdown_cases<float>(std::vector<Case>&);
template void add_breakdown_cases<double>(std::vector<Case>&);

}  // namespace hotloop
