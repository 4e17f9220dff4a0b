// The checks must be able to fail: each test plants a fault in a sound kernel.
#include <gtest/gtest.h>

#include "validate/cases.hpp"
#include "validate/inputs.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

using Plant = std::function<void(Routines<double>&)>;

bool is_caught(const std::string& kernel, const Plant& plant) {
  Implementation faulty = our_variant(runnable_variant_names().back());
  faulty.activate(1);
  plant(faulty.f64);
  const std::vector<Case> cases = validation_cases(Depth::quick);
  return std::any_of(cases.begin(), cases.end(), [&](const Case& one) {
    return one.kernel == kernel && one.precision == "f64" && !one.prepare()(faulty).passed();
  });
}

// `spoil` gets the factor and the status, and returns the status to report.
Plant after_cholesky(const std::function<Index(MatrixView<double>, Index)>& spoil) {
  return [=](Routines<double>& routines) {
    routines.cholesky = [=](char triangle, Index n, double* a, Index lda) {
      const Index status = hotloop_cholesky_f64(triangle, n, a, lda);
      return n > 2 ? spoil({a, n, n, lda}, status) : status;
    };
  };
}

TEST(Judge, PassesASoundKernel) {
  EXPECT_FALSE(is_caught("cholesky", after_cholesky([](auto, Index status) { return status; })));
}

TEST(Judge, CatchesAKernelThatDoesNothing) {
  const auto idle = [](auto...) { return Index{0}; };
  EXPECT_TRUE(is_caught("cholesky", [&](auto& routines) { routines.cholesky = idle; }));
  EXPECT_TRUE(is_caught("lu", [&](auto& routines) { routines.lu = idle; }));
  EXPECT_TRUE(is_caught("gaussian", [&](auto& routines) { routines.gaussian = idle; }));
  EXPECT_TRUE(is_caught("forward_substitution",
                        [&](auto& routines) { routines.forward_substitution = idle; }));
  EXPECT_TRUE(
      is_caught("back_substitution", [&](auto& routines) { routines.back_substitution = idle; }));
  EXPECT_TRUE(
      is_caught("advance_position", [&](auto& routines) { routines.advance_position = idle; }));
  EXPECT_TRUE(is_caught("advance_position_packed",
                        [&](auto& routines) { routines.advance_position_packed = idle; }));
}

TEST(Judge, CatchesWrongValues) {
  for (const double factor : {std::nan(""), -1.0, 1 + 1e-12}) {
    EXPECT_TRUE(is_caught("cholesky", after_cholesky([=](auto a, Index status) {
                            a(a.rows - 1, a.rows - 1) *= factor;
                            return status;
                          })))
        << factor;
  }
}

TEST(Judge, CatchesWritesToTheOtherTriangleAndThePadding) {
  EXPECT_TRUE(is_caught("cholesky", after_cholesky([](auto a, Index status) {
                          if (std::isnan(a(0, 1))) a(0, 1) = 0;
                          return status;
                        })));
  EXPECT_TRUE(is_caught("cholesky", after_cholesky([](auto a, Index status) {
                          a(a.rows, a.cols - 1) *= 2;
                          return status;
                        })));
}

TEST(Judge, CatchesAWrongColumn) {
  EXPECT_TRUE(
      is_caught("cholesky", after_cholesky([](auto, Index status) { return status % 64; })));
}

TEST(Judge, CatchesLuWithoutPivoting) {
  EXPECT_TRUE(is_caught("lu", [](Routines<double>& routines) {
    routines.lu = [](Index m, Index n, double* a, Index lda, std::int32_t* pivots) {
      if (m != 3 || n != 3) return hotloop_lu_f64(m, n, a, lda, pivots);
      for (int i = 0; i < 3; ++i) pivots[i] = i + 1;
      return hotloop_gaussian_f64(n, 0, a, lda, nullptr, n);
    };
  }));
}

TEST(Judge, CatchesAnIgnoredTimeStepOrSpecies) {
  for (const bool ignore_dt : {true, false}) {
    EXPECT_TRUE(is_caught("advance_position", [=](Routines<double>& routines) {
      routines.advance_position = [=](Index boxes, auto counts, auto species, Index kinds,
                                      auto masses, double dt, auto p, auto r) {
        return hotloop_advance_position_f64(boxes, counts, species, ignore_dt ? kinds : 1, masses,
                                            ignore_dt ? 1 : dt, p, r);
      };
    }));
  }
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
