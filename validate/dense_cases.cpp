#include "validate/dense_cases.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <future>

#include "validate/inputs.hpp"

namespace hotloop {
namespace {

Random seeded_by(Shape shape) { return Random(shape.rows * 10007 + shape.cols * 101 + shape.nrhs); }

bool is_unit(Factors factors) {
  return factors == Factors::unit_lower || factors == Factors::unit_upper;
}

std::string known_name(const char* condition, Factors factors, Shape shape) {
  return fmt::format("{}/{}{}", condition, shape.name(), is_unit(factors) ? "/unit" : "");
}

template <Real T>
DenseCase<T> known_case(const DenseKernel<T>& kernel, Factors factors, Shape shape,
                        bool graded = false) {
  Random random = seeded_by(shape);
  return {kernel, known_problem<T>(factors, shape.rows, shape.cols, shape.nrhs, graded, random), 0,
          is_unit(factors)};
}

// Several threads call the contender at once, each on a problem of its own.
template <Real T>
PreparedCase concurrent_case(const DenseKernel<T>& kernel, Factors factors, Shape shape) {
  constexpr Index kCallers = 4;
  constexpr int kRepeats = 2;
  std::vector<PreparedCase> cases;
  cases.reserve(kCallers);
  for (Index i = 0; i < kCallers; ++i) {
    cases.push_back(known_case<T>(kernel, factors, {shape.rows + i, shape.cols + i, shape.nrhs}));
  }
  return [=, verdicts = std::vector<Verdicts>(kCallers)](Examination& examination) mutable {
    cases[0](examination);  // alone first, which also finds out whether it can be called at all
    std::vector<Measure> worst(kCallers);
    const auto call_repeatedly = [&](Index i) {
      omp_set_num_threads(1);
      for (int repeat = 0; repeat < kRepeats; ++repeat) {
        worst[i].keep_worst(examine(cases[i], {examination.contender()}, verdicts[i]));
      }
    };
    const Examination::Call call{
        kPrecisionName<T>, kernel.name, fmt::format("from {} threads at once", kCallers), {}};
    examination.call(call, 0, [&] {
      std::vector<std::future<void>> callers;
      callers.reserve(kCallers);
      for (Index i = 0; i < kCallers; ++i) {
        callers.push_back(std::async(std::launch::async, call_repeatedly, i));
      }
      for (std::future<void>& caller : callers) caller.get();
      return 0;
    });
    for (const Measure& measure : worst) examination.check(measure);
  };
}

// A x = b with x = (1, ..., 1).
template <Real T>
PreparedCase subnormal_case(const DenseKernel<T>& kernel, Shape shape) {
  const Index n = shape.rows;
  Matrix<T> a = subnormal_tridiagonal<T>(n);
  for (Index i = 1; i < n; ++i) {
    if (kernel.part == Operator<T>::lower) a(i - 1, i) = 0;
    if (kernel.part == Operator<T>::upper) a(i, i - 1) = 0;
  }
  const auto row_sum = [&](Index i, Index) {
    return (i > 0 ? a(i, i - 1) : 0) + a(i, i) + (i + 1 < n ? a(i, i + 1) : 0);
  };
  const RightHandSides<T> sides{Matrix<T>::generate(n, shape.nrhs, row_sum),
                                Matrix<double>(n, shape.nrhs, 1)};
  return DenseCase<T>{kernel, {a, sides, sides}};
}

}  // namespace

template <Real T>
void DenseCases<T>::add(const std::string& name, std::function<PreparedCase()> prepare) const {
  cases.push_back({kernel.name, kPrecisionName<T>, name, std::move(prepare)});
  if (machine != nullptr) cases.back() = on_machine(*machine, cases.back());
}

template <Real T>
void DenseCases<T>::add_family(Need need, const Family& family, Shape shape, Sides sides) const {
  const char* suffix = sides == Sides::unit_vectors ? "/unit_vectors" : "";
  add(family.name + "/" + shape.name() + suffix, [=, *this]() -> PreparedCase {
    Random random = seeded_by(shape);
    Matrix<double> a = family_member(family, need, shape.rows, shape.cols, random);
    if (kernel.part == Operator<T>::upper) a = Matrix<double>::transpose_of(a);
    return DenseCase<T>{kernel, solved_problem<T>(a, family.exponent, shape.nrhs, random, sides)};
  });
}

template <Real T>
void DenseCases<T>::add_lapack_families(Need need) const {
  for (const Shape shape : lapack_shapes(depth)) {
    for (const Family& family : lapack_families<T>(need)) add_family(need, family, shape);
    if (shape.nrhs > 2) add_family(need, {"full"}, shape, Sides::unit_vectors);
  }
}

template <Real T>
void DenseCases<T>::add_known_factors(Factors factors, Shape shape) const {
  add(known_name("known_factors", factors, shape),
      [=, *this] { return known_case(kernel, factors, shape); });
}

template <Real T>
void DenseCases<T>::add_known_factors(Factors factors) const {
  for (const Shape shape : edge_shapes(depth)) add_known_factors(factors, shape);
  // From n = 227 on, every variant gives a factorization to a team.
  on(kUsualCaches).add_known_factors(factors, {241, 241, 1});
  on(kSmallCaches).add_known_factors(factors, {150, 150, 9});
  on(kSmallCaches).add_known_factors(factors, {241, 241, 70});
  on(kSmallWorkspace).add_known_factors(factors, {100, 100, 40});
  for (const Shape shape : {Shape{13, 13, 2}, {150, 150, 9}}) {
    if (is_unit(factors)) continue;
    add(known_name("graded", factors, shape),
        [=, *this] { return known_case(kernel, factors, shape, true); });
  }
  for (const Shape shape : {Shape{37, 37, 1}, {37, 37, 18}, {210, 210, 18}}) {
    if (depth == Depth::quick && shape.rows > 37) continue;
    const auto prepare = [=, *this] {
      DenseCase<T> prepared = known_case(kernel, factors, shape);
      prepared.layouts = {kHugeLayout};
      return prepared;
    };
    const std::string name = known_name("huge_leading_dimension", factors, shape);
    add(name, prepare);
    if (shape.rows > 37) on(kSmallCaches).add(name, prepare);
  }
  const Shape shape{90, 90, 5};
  add(known_name("concurrent_callers", factors, shape),
      [=, *this] { return concurrent_case(kernel, factors, shape); });
}

template <Real T>
void DenseCases<T>::add_subnormal_pivots() const {
  for (const Shape shape : {Shape{2, 2, 1}, {70, 70, 1}, {70, 70, 9}}) {
    add("subnormal_pivots/" + shape.name(), [=, *this] { return subnormal_case(kernel, shape); });
  }
  const Shape shape{100, 100, 1};
  on(kSmallCaches).add("subnormal_pivots/" + shape.name(), [=, *this] {
    return subnormal_case(kernel, shape);
  });
}

template <Real T>
void DenseCases<T>::add_breakdown(const std::string& name, Index column,
                                  const std::function<Matrix<T>()>& make) const {
  add(name, [=, *this] {
    DenseCase<T> prepared{kernel, {make()}, column};
    prepared.problem.direct.b = Matrix<T>(prepared.problem.a.rows, 1, 1);
    return prepared;
  });
}

template <Real T>
void DenseCases<T>::add_breakdowns(const std::string& name, void (*spoil)(Matrix<T>&, Index),
                                   Index first_column) const {
  for (const Place place : breakdown_places(depth)) {
    if (place.column < first_column) continue;
    const auto full_name = fmt::format("{}/n:{}/column:{}", name, place.n, place.column);
    at(place).add_breakdown(full_name, place.column, [=] {
      Random random(place.n);
      Matrix<T> a = positive_definite_matrix<T>(place.n, random);
      spoil(a, place.column - 1);
      return a;
    });
  }
}

template <Real T>
void DenseCases<T>::add_zero_rows_and_columns() const {
  add_breakdowns("zero_row_and_column", [](Matrix<T>& a, Index j) {
    for (Index i = 0; i < a.rows; ++i) a(i, j) = a(j, i) = 0;
  });
}

template struct DenseCases<float>;
template struct DenseCases<double>;

}  // namespace hotloop
