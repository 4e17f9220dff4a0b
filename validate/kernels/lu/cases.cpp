#include <numeric>

#include "validate/argument_cases.hpp"
#include "validate/inputs.hpp"
#include "validate/kernels/lu/calls.hpp"

namespace hotloop {
namespace {

template <Real T>
Index call_lu(const Routines<T>& routines, const Arguments<T>& x) {
  return offered(routines.lu)(x.m, x.n, x.a, x.lda, x.pivots);
}

template <Real T>
Index call_lu_solve(const Routines<T>& routines, const Arguments<T>& x) {
  return offered(routines.lu_solve)(x.other_letter, x.n, x.nrhs, x.a, x.lda, x.pivots, x.b, x.ldb);
}

// The first column's largest entry is in row `winner`. Its rivals are equal to it and below it, or
// smaller by one unit in the last place and above it.
template <Real T>
PreparedCase tie_case(Index rows, Index winner) {
  Random random(rows);
  Problem<T> problem{random_matrix<T>(rows, std::min<Index>(rows - 1, 40), random)};
  for (Index i = 0; i < rows; ++i) {
    const T size = i + 1 < winner ? std::nextafter(T{1}, T{0}) : 1;
    problem.a(i, 0) = (i + 1 - winner) % 2 == 0 ? -size : size;
  }
  problem.pivots = {static_cast<std::int32_t>(winner)};
  return DenseCase<T>{kLu<T>, problem};
}

// Factors `a`, and has `judge` look at the factors and the pivots. Any status will do.
template <Real T, class Judge>
PreparedCase unusual_lu(const Matrix<T>& a, const Judge& judge) {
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
PreparedCase nan_column_case(Index n, Index first_nan) {
  Random random(n);
  Matrix<T> a = random_matrix<T>(n, n, random);
  std::fill(&a(first_nan - 1, 3), &a(0, 4), std::numeric_limits<T>::quiet_NaN());
  return unusual_lu(a, [n](ConstView<T> factors, const std::int32_t* /*pivots*/) {
    const bool kept = std::any_of(factors.data, factors.data + n * n, [](T x) { return x != x; });
    return kept ? Measure{} : Measure::violation("the factors of a matrix with NaNs have none");
  });
}

// Every pivot search is a tie, and the last column doubles at every step.
template <Real T>
PreparedCase growth_case() {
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

template <Real T>
void add_zero_columns(const DenseCases<T>& list, Index m, Index n, Index column) {
  for (const bool to_the_end : {false, true}) {
    const std::string name =
        fmt::format("{}/{}n:{}/column:{}", to_the_end ? "zero_columns_from" : "zero_column",
                    m == n ? "" : fmt::format("m:{}/", m), n, column);
    // Beyond the last pivot, a zero column is no breakdown.
    list.add_breakdown(name, column <= m ? column : 0, [=] {
      Random random(n);
      Matrix<T> a = random_matrix<T>(m, n, random);
      std::fill_n(&a(0, column - 1), m * (to_the_end ? n - column + 1 : 1), 0);
      return a;
    });
  }
}

template <Real T>
void add_hard_pivots(const DenseCases<T>& list) {
  list.add_subnormal_pivots();
  for (const Index n : {7, 30, 43, 62, 203}) {
    for (const Index row : {Index{1}, n / 2, n}) {
      list.add(fmt::format("ties/m:{}/row:{}", n, row), [=] { return tie_case<T>(n, row); });
      list.add(fmt::format("nan_column/n:{}/from_row:{}", n, row),
               [=] { return nan_column_case<T>(n, row); });
    }
  }
  // The rivals lie with different threads.
  for (const Index row : {1, 700, 1300, 2500}) {
    list.add(fmt::format("ties/m:2500/row:{}", row), [=] { return tie_case<T>(2500, row); });
  }
  list.on(kSmallCaches).add("nan_column/n:203/from_row:1", [] {
    return nan_column_case<T>(203, 1);
  });
  for (const Index column : {1, 18, 41}) add_zero_columns(list, 2401, 41, column);
  list.add("largest_growth", growth_case<T>);
  for (const Place place : breakdown_places(list.depth))
    add_zero_columns(list.at(place), place.n, place.n, place.column);
  for (const Index column : {9, 20, 21}) add_zero_columns(list, 20, 45, column);
  for (const Index column : {9, 20}) add_zero_columns(list, 45, 20, column);
}

template <Real T>
void add_lu_cases_in(Depth depth, std::vector<Case>& cases) {
  const DenseCases<T> list{kLu<T>, depth, cases};
  const Family random{"random", Family::random_entries};
  list.add_lapack_families(Need::anything);
  list.add_known_factors(Factors::pivoted_lu);
  // Panels of several strips.
  list.on(kUsualCaches).add_known_factors(Factors::pivoted_lu, {520, 520, 1});
  // Tall ones. Several threads share the rows of the second, and of the third's panels.
  for (const Shape shape : {Shape{777, 19, 0}, {2401, 41, 0}, {2101, 197, 0}}) {
    list.on(kUsualCaches).add_known_factors(Factors::pivoted_lu, shape);
  }
  for (const Shape shape : oracle_shapes(depth)) list.add_family(Need::anything, random, shape);
  for (const Shape shape : rectangles(depth)) {
    list.add_family(Need::anything, random, shape);
    if (shape.rows > 0 && shape.cols > 0) list.add_known_factors(Factors::pivoted_lu, shape);
  }
  for (const Shape shape : {Shape{310, 110, 0}, {110, 310, 0}}) {
    list.on(kSmallCaches).add_family(Need::anything, random, shape);
  }
  add_hard_pivots(list);
  add_invalid_arguments<T>(list, {"lu", {"m", "n", "a", "lda", "pivots"}, call_lu<T>});
  add_invalid_arguments<T>(
      list,
      {"lu_solve", {"trans", "n", "nrhs", "a", "lda", "pivots", "b", "ldb"}, call_lu_solve<T>});
}

}  // namespace

void add_lu_cases(Depth depth, std::vector<Case>& cases) {
  add_lu_cases_in<float>(depth, cases);
  add_lu_cases_in<double>(depth, cases);
}

}  // namespace hotloop
