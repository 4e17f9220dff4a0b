#include <gtest/gtest.h>
#include <hotloop/hotloop.h>

#include <array>
#include <cmath>
#include <string>

namespace {

std::string reported;

}  // namespace

extern "C" {
void dpotrf_(const char*, const int*, double*, const int*, int*);
void dpotrs_(const char*, const int*, const int*, const double*, const int*, double*, const int*,
             int*);
void sgetrf_(const int*, const int*, float*, const int*, int*, int*);
void sgetrs_(const char*, const int*, const int*, const float*, const int*, const int*, float*,
             const int*, int*);

void xerbla_(const char* name, const int* argument, std::size_t length) {
  reported = std::string(name, length) + " " + std::to_string(*argument);
}
}

namespace {

constexpr int kOne = 1;
constexpr int kTwo = 2;

TEST(Lapack, FactorsAndSolves) {
  int info = -1;
  std::array<double, 4> a{4, -99, 2, 5};
  std::array<double, 2> b{8, 12};
  dpotrf_("u", &kTwo, a.data(), &kTwo, &info);
  EXPECT_EQ(a, (std::array<double, 4>{2, -99, 1, 2}));
  dpotrs_("Upper", &kTwo, &kOne, a.data(), &kTwo, b.data(), &kTwo, &info);
  EXPECT_EQ(b, (std::array<double, 2>{1, 2}));
  EXPECT_EQ(info, 0);

  std::array<float, 4> general{1, 2, 3, 4};
  std::array<float, 2> x{5, 11};
  std::array<int, 2> pivots{};
  sgetrf_(&kTwo, &kTwo, general.data(), &kTwo, pivots.data(), &info);
  EXPECT_EQ(pivots, (std::array{2, 2}));
  sgetrs_("C", &kTwo, &kOne, general.data(), &kTwo, pivots.data(), x.data(), &kTwo, &info);
  EXPECT_EQ(x, (std::array<float, 2>{1, 2}));
}

TEST(Lapack, TellsTheHostOfABadArgument) {
  int info = 0;
  std::array<double, 4> a{};
  dpotrs_("L", &kTwo, &kOne, a.data(), &kTwo, a.data(), &kOne, &info);
  EXPECT_EQ(info, -7);
  EXPECT_EQ(reported, "DPOTRS 7");
}

TEST(Lapack, SolvesWithAZeroPivotAsLapackDoes) {
  int info = -1;
  const float zero = 0;
  float x = 1;
  sgetrs_("N", &kOne, &kOne, &zero, &kOne, &kOne, &x, &kOne, &info);
  EXPECT_EQ(info, 0);
  EXPECT_TRUE(std::isinf(x));
}

TEST(LapackDeathTest, ComputesUnderAForcedVariantThatCannotRun) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // a fresh process, which reads the variable
  const auto factor = [] {
    setenv("HOTLOOP_VARIANT", "sse9", 1);
    int info = -1;
    double a = 81;
    dpotrf_("L", &kOne, &a, &kOne, &info);
    dpotrf_("L", &kOne, &a, &kOne, &info);
    const bool ours_refuses = hotloop_cholesky_f64('L', 1, &a, 1) == HOTLOOP_ERROR_VARIANT;
    std::exit(info == 0 && a == 3 && reported.empty() && ours_refuses ? 0 : 1);
  };
  EXPECT_EXIT(factor(), testing::ExitedWithCode(0),
              "^hotloop: HOTLOOP_VARIANT names no variant that runs here; using [a-z0-9]+\n$");
}

}  // namespace
