#include "validate/argument_cases.hpp"
#include "validate/kernels/cholesky/calls.hpp"

namespace hotloop {
namespace {

template <Real T>
Index call_cholesky(const Routines<T>& routines, const Arguments<T>& x) {
  return offered(routines.cholesky)(x.triangle, x.n, x.a, x.lda);
}

template <Real T>
Index call_cholesky_solve(const Routines<T>& routines, const Arguments<T>& x) {
  return offered(routines.cholesky_solve)(x.triangle, x.n, x.nrhs, x.a, x.lda, x.b, x.ldb);
}

template <Real T>
void add_bad_pivots(const DenseCases<T>& list) {
  list.add_zero_rows_and_columns();
  list.add_breakdowns("nan_pivot",
                      [](Matrix<T>& a, Index j) { a(j, j) = std::numeric_limits<T>::quiet_NaN(); });
  list.add_breakdowns("negative_pivot", [](Matrix<T>& a, Index j) { a(j, j) = -a(j, j); });
  // No look at the input's diagonal finds this one.
  list.add_breakdowns(
      "indefinite", [](Matrix<T>& a, Index j) { a(j, 0) = a(0, j) = 2 * (a(0, 0) + a(j, j)); }, 2);
}

template <Real T>
void add_spoiled_identities(const DenseCases<T>& list) {
  constexpr T kNaN = std::numeric_limits<T>::quiet_NaN();
  const auto add = [&](const char* name, Index n, T diagonal, Index column, const auto& spoil) {
    list.add_breakdown(name, column, [=] {
      auto a = Matrix<T>::generate(n, n, [=](Index i, Index j) { return i == j ? diagonal : 0; });
      spoil(a);
      return a;
    });
  };
  add("nan_on_diagonal", 3, 4, 3, [=](Matrix<T>& a) { a(2, 2) = kNaN; });
  add("nan_below_diagonal", 300, 1, 250, [=](Matrix<T>& a) { a(249, 9) = a(9, 249) = kNaN; });
  add("two_negative_pivots", 300, 1, 200, [](Matrix<T>& a) { a(199, 199) = a(279, 279) = -1; });
  add("semidefinite", 70, 4, 69, [](Matrix<T>& a) { a(68, 1) = a(1, 68) = 4; });
}

template <Real T>
void add_cholesky_cases_in(Depth depth, std::vector<Case>& cases) {
  const DenseCases<T> list{kCholesky<T>, depth, cases};
  list.add_lapack_families(Need::positive_definite);
  list.add_known_factors(Factors::cholesky);
  // Several bands, for every tile and precision.
  list.on(kUsualCaches).add_known_factors(Factors::cholesky, {520, 520, 1});
  for (const Shape shape : oracle_shapes(depth)) {
    list.add_family(Need::positive_definite, {"dominant", Family::dominant}, shape);
  }
  list.add_subnormal_pivots();
  add_bad_pivots(list);
  add_spoiled_identities(list);
  add_invalid_arguments<T>(list, {"cholesky", {"uplo", "n", "a", "lda"}, call_cholesky<T>});
  add_invalid_arguments<T>(
      list,
      {"cholesky_solve", {"uplo", "n", "nrhs", "a", "lda", "b", "ldb"}, call_cholesky_solve<T>});
}

}  // namespace

void add_cholesky_cases(Depth depth, std::vector<Case>& cases) {
  add_cholesky_cases_in<float>(depth, cases);
  add_cholesky_cases_in<double>(depth, cases);
}

}  // namespace hotloop
