// Well-posed problems: LAPACK's families at its sizes, then sizes that reach every edge and path.
#include <fmt/format.h>
#include <omp.h>

#include <array>
#include <thread>

#include "validate/dense_trial.hpp"
#include "validate/families.hpp"
#include "validate/shapes.hpp"

namespace hotloop {
namespace {

constexpr auto kForward = DenseKernel::forward_substitution;
constexpr auto kBack = DenseKernel::back_substitution;

Random seeded_by(Shape shape) { return Random(shape.rows * 10007 + shape.cols * 101 + shape.nrhs); }

template <Real T>
Case family_case(DenseKernel kernel, Need need, const Family& family, Shape shape,
                 Sides sides = Sides::random) {
  const char* suffix = sides == Sides::unit_vectors ? "/unit_vectors" : "";
  return dense_case<T>(kernel, family.name + "/" + shape.name() + suffix, [=]() -> Trial {
    Random random = seeded_by(shape);
    Matrix<double> a = family_member(family, need, shape.rows, shape.cols, random);
    if (kernel == kBack) a = Matrix<double>::transpose_of(a);
    return DenseTrial<T>{kernel, solved_problem<T>(a, family.exponent, shape.nrhs, random, sides)};
  });
}

template <Real T>
void add_lapack_families(Shape shape, std::vector<Case>& cases) {
  for (const auto& [kernel, need] : {std::pair{DenseKernel::cholesky, Need::positive_definite},
                                     {DenseKernel::gaussian, Need::positive_definite},
                                     {DenseKernel::lu, Need::anything},
                                     {kForward, Need::triangular},
                                     {kBack, Need::triangular}}) {
    for (const Family& family : lapack_families<T>(need)) {
      cases.push_back(family_case<T>(kernel, need, family, shape));
    }
    if (shape.nrhs > 2) {
      cases.push_back(family_case<T>(kernel, need, {"full"}, shape, Sides::unit_vectors));
    }
  }
}

struct KnownKind {
  DenseKernel kernel;
  Factors factors;

  [[nodiscard]] bool is_unit() const {
    return factors == Factors::unit_lower || factors == Factors::unit_upper;
  }
};

constexpr KnownKind kPivoted{DenseKernel::lu, Factors::pivoted_lu};
constexpr std::array<KnownKind, 7> kKnownKinds{{{DenseKernel::cholesky, Factors::cholesky},
                                                kPivoted,
                                                {DenseKernel::gaussian, Factors::lu},
                                                {kForward, Factors::lower},
                                                {kForward, Factors::unit_lower},
                                                {kBack, Factors::upper},
                                                {kBack, Factors::unit_upper}}};

template <Real T>
DenseTrial<T> known_trial(KnownKind kind, Shape shape, bool graded = false) {
  Random random = seeded_by(shape);
  return {kind.kernel,
          known_problem<T>(kind.factors, shape.rows, shape.cols, shape.nrhs, graded, random), 0,
          kind.is_unit()};
}

template <Real T>
Case known_case(KnownKind kind, const char* family, Shape shape, std::function<Trial()> prepare) {
  return dense_case<T>(kind.kernel,
                       fmt::format("{}/{}{}", family, shape.name(), kind.is_unit() ? "/unit" : ""),
                       std::move(prepare));
}

template <Real T>
Case known_case(KnownKind kind, Shape shape) {
  return known_case<T>(kind, "known_factors", shape, [=] { return known_trial<T>(kind, shape); });
}

// Several threads call the subject at once, each on a problem of its own.
template <Real T>
Trial concurrent_trial(KnownKind kind, Shape shape) {
  constexpr Index kCallers = 4;
  constexpr int kRepeats = 2;
  std::vector<Trial> trials;
  trials.reserve(kCallers);
  for (Index i = 0; i < kCallers; ++i) {
    trials.push_back(known_trial<T>(kind, {shape.rows + i, shape.cols + i, shape.nrhs}));
  }
  return [=, verdicts = std::vector<Verdicts>(kCallers)](Examination& examination) mutable {
    trials[0](examination);  // alone first, which also finds out whether it can be called at all
    std::vector<Measure> worst(kCallers);
    const auto call_repeatedly = [&](Index i) {
      omp_set_num_threads(1);
      for (int repeat = 0; repeat < kRepeats; ++repeat) {
        worst[i].keep_worst(examine(trials[i], {examination.implementation()}, verdicts[i]));
      }
    };
    const Examination::Call call{kPrecisionName<T>,
                                 name_of(kind.kernel),
                                 fmt::format("from {} threads at once", kCallers),
                                 {}};
    examination.call(call, 0, [&] {
      std::vector<std::jthread> callers;
      callers.reserve(kCallers);
      for (Index i = 0; i < kCallers; ++i) callers.emplace_back(call_repeatedly, i);
      return 0;
    });
    for (const Measure& measure : worst) examination.check(measure);
  };
}

template <Real T>
void add_special_conditions(Depth depth, KnownKind kind, std::vector<Case>& cases) {
  for (const Shape shape : {Shape{13, 13, 2}, {150, 150, 9}}) {
    if (kind.is_unit()) continue;
    cases.push_back(
        known_case<T>(kind, "graded", shape, [=] { return known_trial<T>(kind, shape, true); }));
  }
  for (const Shape shape : {Shape{37, 37, 1}, {37, 37, 18}, {210, 210, 18}}) {
    if (depth == Depth::quick && shape.rows > 37) continue;
    cases.push_back(known_case<T>(kind, "huge_leading_dimension", shape, [=] {
      DenseTrial<T> trial = known_trial<T>(kind, shape);
      trial.layouts = {kHugeLayout};
      return trial;
    }));
  }
  const Shape shape{90, 90, 5};
  cases.push_back(known_case<T>(kind, "concurrent_callers", shape,
                                [=] { return concurrent_trial<T>(kind, shape); }));
}

}  // namespace

template <Real T>
void add_dense_cases(Depth depth, std::vector<Case>& cases) {
  for (const Shape shape : lapack_shapes(depth)) add_lapack_families<T>(shape, cases);

  const Family random{"random", Family::random_entries};
  const Family dominant{"dominant", Family::dominant};
  for (const Shape shape : edge_shapes(depth)) {
    for (const KnownKind kind : kKnownKinds) cases.push_back(known_case<T>(kind, shape));
  }
  for (const Shape shape : oracle_shapes(depth)) {
    cases.push_back(family_case<T>(DenseKernel::lu, Need::anything, random, shape));
    cases.push_back(family_case<T>(DenseKernel::gaussian, Need::anything, dominant, shape));
    cases.push_back(
        family_case<T>(DenseKernel::cholesky, Need::positive_definite, dominant, shape));
  }
  for (const Shape shape : rectangles(depth)) {
    cases.push_back(family_case<T>(DenseKernel::lu, Need::anything, random, shape));
    if (shape.rows > 0 && shape.cols > 0) cases.push_back(known_case<T>(kPivoted, shape));
  }
  for (const KnownKind kind : kKnownKinds) {
    add_special_conditions<T>(depth, kind, cases);
    if (kind.kernel != kForward && kind.kernel != kBack) continue;
    if (!kind.is_unit()) cases.push_back(known_case<T>(kind, kThreadedSubstitution));
  }
}

template void add_dense_cases<float>(Depth, std::vector<Case>&);
template void add_dense_cases<double>(Depth, std::vector<Case>&);

}  // namespace hotloop
