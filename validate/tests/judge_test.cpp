// The checks must be able to fail: each test plants a fault in a sound kernel.
#include <gtest/gtest.h>

#include <set>

#include "validate/cases.hpp"
#include "validate/inputs.hpp"
#include "validate/ratios.hpp"
#include "validate/tests/planted_faults.hpp"

namespace hotloop {
namespace {

using PlantedFault = testing::TestWithParam<Fault>;

TEST_P(PlantedFault, IsCaughtByTheQuickCasesAndNamed) {
  Contender faulty = our_variant(runnable_variant_names().back());
  GetParam().plant(faulty.f64);
  for (const Case& one : validation_cases(Depth::quick)) {
    if (one.kernel != GetParam().kernel || one.precision != "f64") continue;
    faulty.activate(2);
    Verdicts verdicts;
    const Measure measure = examine(one.prepare(), {faulty}, verdicts);
    if (measure.passed()) continue;
    EXPECT_NE(measure.describe().find(GetParam().symptom), std::string::npos)
        << one.name << ": " << measure.describe();
    return;
  }
  FAIL() << "it passed every case";
}

INSTANTIATE_TEST_SUITE_P(, PlantedFault, testing::ValuesIn(planted_faults()),
                         [](const auto& fault) { return fault.param.name; });

// Otherwise the command that reruns a failure would find no case, or several.
TEST(Judge, GivesEveryCaseANameOfItsOwnInBothDepths) {
  const auto key = [](const Case& one) { return one.kernel + one.precision + one.name; };
  std::set<std::string> names;
  for (const Case& one : validation_cases(Depth::full))
    EXPECT_TRUE(names.insert(key(one)).second) << key(one);
  for (const Case& one : validation_cases(Depth::quick))
    EXPECT_TRUE(names.contains(key(one))) << key(one);
}

TEST(Judge, FailsASolveThatGrowthHasRuined) {
  Random random(1);
  const auto a = growth_matrix<double>(60);
  const auto b = random_matrix<double>(60, 1, random);
  Matrix<double> factors = a;
  Matrix<double> x = b;
  std::vector<std::int32_t> pivots(60);
  ASSERT_TRUE(lu(factors.view(), pivots).ok());
  ASSERT_TRUE(lu_solve(Transpose::no, factors.view(), pivots, x.view()).ok());
  EXPECT_FALSE(Ratios<double>::hpl({a.view()}, x.view(), b.view()).passed());
  EXPECT_FALSE(Ratios<double>::solve({a.view()}, x.view(), b.view()).passed());
}

TEST(Judge, FindsOneWrongEntryInALargeFactor) {
  constexpr Index kOrder = 700;
  Random random(1);
  const Matrix<double> a = random_matrix<double>(kOrder, kOrder, random);
  Matrix<double> factors = a;
  std::vector<std::int32_t> pivots(kOrder);
  ASSERT_TRUE(lu(factors.view(), pivots).ok());
  ASSERT_TRUE(Ratios<double>::lu(a.view(), factors.view(), pivots.data()).passed());
  for (int trial = 0; trial < 10; ++trial) {
    Matrix<double> spoiled = factors;
    spoiled(random.below(kOrder), random.below(kOrder)) += 1e-8;
    EXPECT_FALSE(Ratios<double>::lu(a.view(), spoiled.view(), pivots.data()).passed());
  }
}

TEST(Judge, FindsALostRowInALargeOrTallFactorInSinglePrecision) {
  for (const auto& [m, n] : {std::pair{1500, 1500}, {100'000, 40}}) {
    Random random(1);
    const Matrix<float> a = random_matrix<float>(m, n, random);
    Matrix<float> factors = a;
    std::vector<std::int32_t> pivots(n);
    ASSERT_TRUE(lu(factors.view(), pivots).ok());
    ASSERT_TRUE(Ratios<float>::lu(a.view(), factors.view(), pivots.data()).passed());
    for (Index j = 0; j < n; ++j) factors(m - 1, j) = 0;
    EXPECT_FALSE(Ratios<float>::lu(a.view(), factors.view(), pivots.data()).passed()) << m;
  }
}

TEST(Judge, ComputesTheRatiosAsDefined) {
  const auto a = Matrix<double>::generate(2, 2, [](Index i, Index j) { return i == j ? 4 : 0; });
  const Matrix<double> b(2, 1, 4);
  Matrix<double> x(2, 1, 1);
  x(0, 0) += 0x1p-48;  // 32 roundoffs, so the residual is 128
  EXPECT_NEAR(Ratios<double>::solve({a.view()}, x.view(), b.view()).ratio, 128.0 / (4 * 2), 1e-9);
  EXPECT_NEAR(Ratios<double>::hpl({a.view()}, x.view(), b.view()).ratio, 128.0 / (2 * (4 + 4)),
              1e-9);
}

}  // namespace
}  // namespace hotloop
