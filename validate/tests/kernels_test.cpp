#include <cfenv>
#include <thread>

#include "validate/inputs.hpp"
#include "validate/kernels/cholesky/calls.hpp"
#include "validate/kernels/gaussian/calls.hpp"
#include "validate/kernels/lu/calls.hpp"
#include "validate/ratios.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Kernels = EachVariant;
using TunedKernels = EachVariant;

void expect_passes(const PreparedCase& prepared, const Contender& contender) {
  Verdicts verdicts;
  try {
    const Measure measure = examine(prepared, {contender}, verdicts);
    EXPECT_TRUE(measure.passed()) << measure.describe();
  } catch (const Unavailable& reason) {
    GTEST_SKIP() << reason.what();
  }
}

// Factors and solves by every method.
template <Real T>
std::vector<PreparedCase> every_factorization(Index n, Index nrhs, const Layout& layout) {
  std::vector<PreparedCase> cases;
  for (const auto& [kernel, factors] : {std::pair{kCholesky<T>, Factors::cholesky},
                                        {kLu<T>, Factors::pivoted_lu},
                                        {kGaussian<T>, Factors::lu}}) {
    Random random(n);
    cases.push_back(DenseCase<T>{
        kernel, known_problem<T>(factors, n, n, nrhs, false, random), 0, false, {layout}});
  }
  return cases;
}

Array<double> factor_both_ways(Index n) {
  Random random(n);
  Matrix<double> a = positive_definite_matrix<double>(n, random);
  std::vector<std::int32_t> pivots(n);
  EXPECT_TRUE(cholesky(Triangle::lower, a.view()).ok());
  EXPECT_TRUE(lu(a.view(), pivots).ok());
  return a.entries;
}

TEST_P(Kernels, TakeALeadingDimensionBeyond32Bits) {
  const Index padding = Index{1} << 32;
  for (const PreparedCase& prepared : every_factorization<float>(
           3, 2, {Layout::unaligned, Layout::signalling_nans, padding, padding})) {
    expect_passes(prepared, contender);
  }
}

template <Real T>
void expect_each_species_to_move_by_its_mass(std::int32_t kinds) {
  std::vector<T> masses(kinds);
  for (std::int32_t kind = 0; kind < kinds; ++kind) masses[kind] = std::ldexp(T{1}, kind);
  std::vector<std::int32_t> species(HOTLOOP_BOX_SLOTS);
  for (int atom = 0; atom < HOTLOOP_BOX_SLOTS; ++atom) species[atom] = atom % (kinds + 3) - 1;
  const std::vector<std::int32_t> counts{HOTLOOP_BOX_SLOTS};
  const std::vector<T> p(3 * species.size(), 1);
  std::vector<T> r(p.size(), 0);
  ASSERT_TRUE(advance_position<T>(counts, species, masses, 1, p, r).ok());
  for (Index i = 0; i < std::ssize(r); ++i) {
    const std::int32_t kind = species[i / 3];
    const bool is_known = kind >= 0 && kind < kinds;
    EXPECT_TRUE(is_known ? r[i] == 1 / masses[kind] : std::isnan(r[i])) << kind << " of " << kinds;
  }
}

// The counts pass every size at which the table of masses stops fitting a register.
TEST_P(Kernels, MoveEachSpeciesByItsMassAndAnUnknownOneToNaN) {
  for (std::int32_t kinds = 2; kinds <= 17; ++kinds) {
    expect_each_species_to_move_by_its_mass<float>(kinds);
    expect_each_species_to_move_by_its_mass<double>(kinds);
  }
}

TEST_P(Kernels, DoNotPassOffASolveWithNaNsAsGood) {
  for (const Index first_nan : {0, 7, 29}) {
    Random random(1);
    Matrix<double> a = random_matrix<double>(30, 30, random);
    for (Index i = first_nan; i < 30; ++i) a(i, 3) = std::nan("");
    std::vector<std::int32_t> pivots(30);
    Matrix<double> x(30, 1, 1);
    EXPECT_GE(lu(a.view(), pivots).code, 0);
    ASSERT_GE(lu_solve(Transpose::no, a.view(), pivots, x.view()).code, 0);
    EXPECT_TRUE(std::isnan(x(0, 0)));
  }
}

TEST_P(Kernels, CanBeCalledFromManyThreadsAtOnce) {
  contender.activate(2);
  const Array<double> alone = factor_both_ways(230);
  std::vector<std::jthread> callers;
  callers.reserve(4);
  for (int i = 0; i < 4; ++i) {
    callers.emplace_back([&] {
      omp_set_num_threads(2);
      EXPECT_EQ(factor_both_ways(230), alone);
    });
  }
}

TEST_P(Kernels, CanBeCalledInsideAParallelRegion) {
  for (const int levels : {1, 2}) {
    omp_set_max_active_levels(levels);
    contender.activate(levels);
    const Array<double> alone = factor_both_ways(230);
    contender.activate(2);
#pragma omp parallel num_threads(3)
    EXPECT_EQ(factor_both_ways(230), alone);
  }
  omp_set_max_active_levels(1);
}

// Small caches send Cholesky through its panels, which employ the whole team; bands may not.
template <Real T>
void expect_right_on_large_teams(const Contender& contender) {
  for (const PreparedCase& prepared : every_factorization<T>(1130, 10, {Layout::before_fence})) {
    for (const auto& [threads, level2] : {std::pair{3, 0}, {16, 0}, {16, 32 << 10}, {64, 0}}) {
      SCOPED_TRACE(fmt::format("{} on {} threads, L2 {}", kPrecisionName<T>, threads, level2));
      contender.activate(threads);
      hotloop_assume_capacities(0, level2, 0);
      hotloop_threads_used();
      expect_passes(prepared, contender);
      EXPECT_GE(hotloop_threads_used(), level2 == 0 ? threads / 3 + 1 : threads);
    }
  }
  hotloop_assume_capacities(0, 0, 0);
}

TEST_P(TunedKernels, AreRightOnLargeTeams) {
  expect_right_on_large_teams<float>(contender);
  expect_right_on_large_teams<double>(contender);
}

TEST_P(TunedKernels, RepeatTheirBitsAndLeaveSettingsAlone) {
  contender.activate(3);
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(factor_both_ways(600), factor_both_ways(600));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(omp_get_max_threads(), 3);
}

TEST_P(TunedKernels, RepeatTheirBitsAfterABreakdown) {
  constexpr Index kOrder = 500;
  Random random(1);
  const Matrix<double> sound = positive_definite_matrix<double>(kOrder, random);
  for (const Index column : {Index{3}, kOrder / 4, kOrder / 2}) {
    Matrix<double> broken = sound;
    for (Index i = 0; i < kOrder; ++i) broken(i, column) = broken(column, i) = 0;
    const auto leftovers = [&] {
      Matrix<double> a = broken;
      Matrix<double> b = broken;
      EXPECT_EQ(cholesky(Triangle::lower, a.view()).code, column + 1);
      EXPECT_EQ(gaussian(b.view(), Matrix<double>(kOrder, 1).view()).code, column + 1);
      return std::pair{a.entries, b.entries};
    };
    // Cholesky takes bands on the small team, and panels on the large one.
    for (const int threads : {2, 40}) {
      contender.activate(threads);
      const auto first = leftovers();
      for (int call = 0; call < 6; ++call) ASSERT_TRUE(leftovers() == first) << threads;
    }
  }
}

TEST_P(TunedKernels, StaySerialOnSmallMatrices) {
  contender.activate(8);
  hotloop_threads_used();
  factor_both_ways(64);
  EXPECT_EQ(hotloop_threads_used(), 1);
}

TEST_P(TunedKernels, FactorAMatrixTooTallForAnyPanel) {
  for (const Index rows : {20'000, 1'000'000}) {
    Random random(1);
    const auto a = random_matrix<double>(rows, rows > 100'000 ? 3 : 200, random);
    Matrix<double> factors = a;
    std::vector<std::int32_t> pivots(a.cols);
    ASSERT_TRUE(lu(factors.view(), pivots).ok());
    const Measure measure = Ratios<double>::lu(a.view(), factors.view(), pivots.data());
    EXPECT_TRUE(measure.passed()) << measure.describe();
  }
}

INSTANTIATE_TEST_SUITE_P(, Kernels, testing::ValuesIn(built_variant_names()), variant_label);
INSTANTIATE_TEST_SUITE_P(, TunedKernels, testing::ValuesIn(tuned_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
