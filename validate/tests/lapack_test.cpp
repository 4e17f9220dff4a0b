#include <gtest/gtest.h>
#include <hotloop/hotloop.h>

#include <array>
#include <cmath>
#include <new>
#include <random>
#include <string>
#include <vector>

namespace {

std::string reported;
bool has_memory = true;

using Wide = std::int64_t;

}  // namespace

void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return has_memory ? operator new[](size) : nullptr;
}

extern "C" {
void dpotrf_(const char*, const int*, double*, const int*, int*);
void dpotrs_(const char*, const int*, const int*, const double*, const int*, double*, const int*,
             int*);
void sgetrf_(const int*, const int*, float*, const int*, int*, int*);
void sgetrs_(const char*, const int*, const int*, const float*, const int*, const int*, float*,
             const int*, int*);
void dgetrf_(const int*, const int*, double*, const int*, int*, int*);
void dpotri_(const char*, const int*, double*, const int*, int*);
void dgetri_(const int*, double*, const int*, const int*, double*, const int*, int*);
void dtrtrs_(const char*, const char*, const char*, const int*, const int*, const double*,
             const int*, double*, const int*, int*);
void dgetrf_64_(const Wide*, const Wide*, double*, const Wide*, Wide*, Wide*);
void dgetrs_64_(const char*, const Wide*, const Wide*, const double*, const Wide*, const Wide*,
                double*, const Wide*, Wide*);
void scipy_dgesv_64_(const Wide*, const Wide*, double*, const Wide*, Wide*, double*, const Wide*,
                     Wide*);

void scipy_xerbla_64_(const char* name, const Wide* argument, std::size_t length) {
  reported = "wide " + std::string(name, length) + " " + std::to_string(*argument);
}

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

// With a row to spare. Either triangle of it is that of a positive definite matrix, if
// `is_definite`.
struct Square {
  Square(int order, bool is_definite) : n(order), ld(n + 1), entries(ld * n, kUntouched) {
    std::mt19937 random(n);
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < n; ++i) (*this)(i, j) = std::uniform_real_distribution(-1.0, 1.0)(random);
      for (int i = 0; is_definite && i < j; ++i) (*this)(j, i) = (*this)(i, j);
      if (is_definite) (*this)(j, j) = n;
    }
  }

  double& operator()(int i, int j) { return entries[i + j * ld]; }

  static constexpr double kUntouched = -99;
  int n;
  int ld;
  std::vector<double> entries;
};

// Of some columns of X A - I.
double largest_residual(Square& x, Square& a) {
  double largest = 0;
  for (int j = 0; j < a.n; j += 1 + a.n / 20) {
    EXPECT_EQ(x(a.n, j), Square::kUntouched);
    for (int i = 0; i < a.n; ++i) {
      double sum = i == j ? -1 : 0;
      for (int k = 0; k < a.n; ++k) sum += x(i, k) * a(k, j);
      if (!(std::abs(sum) <= largest)) largest = std::isnan(sum) ? HUGE_VAL : std::abs(sum);
    }
  }
  return largest;
}

class LapackInverses : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override { has_memory = GetParam(); }
  void TearDown() override { has_memory = true; }

  static constexpr std::array kOrders{1, 2, 23, 24, 25, 77, 128, 201};
};

INSTANTIATE_TEST_SUITE_P(WithAndWithoutMemory, LapackInverses, testing::Bool());

TEST_P(LapackInverses, ByCholeskyLeaveTheOtherTriangle) {
  for (const int n : kOrders) {
    for (const char* triangle : {"L", "U"}) {
      Square a(n, true);
      Square x = a;
      int info = -1;
      dpotrf_(triangle, &n, x.entries.data(), &x.ld, &info);
      dpotri_(triangle, &n, x.entries.data(), &x.ld, &info);
      ASSERT_EQ(info, 0);
      for (int j = 0; j < n; ++j) {
        for (int i = 0; i < n; ++i) {
          if (*triangle == 'L' ? i >= j : i <= j) continue;
          ASSERT_EQ(x(i, j), a(i, j));
          x(i, j) = x(j, i);
        }
      }
      EXPECT_LT(largest_residual(x, a), 1e-14) << n << triangle;
    }
  }
}

TEST_P(LapackInverses, ByLuUndoThePivots) {
  for (const int n : kOrders) {
    Square a(n, false);
    Square x = a;
    std::vector<int> pivots(n);
    int info = -1;
    const int query = -1;
    double wanted = 0;
    dgetri_(&n, x.entries.data(), &x.ld, pivots.data(), &wanted, &query, &info);
    ASSERT_EQ(wanted, n);
    std::vector<double> work(n);
    dgetrf_(&n, &n, x.entries.data(), &x.ld, pivots.data(), &info);
    dgetri_(&n, x.entries.data(), &x.ld, pivots.data(), work.data(), &n, &info);
    ASSERT_EQ(info, 0);
    EXPECT_LT(largest_residual(x, a), 1e-10) << n;
  }
}

TEST(Lapack, ChangesNothingWhereAZeroPivotIsReported) {
  const std::array<double, 4> singular{2, 1, 1, 0};
  const std::array pivots{1, 2};
  std::array<double, 4> a = singular;
  std::array<double, 2> b{3, 4};
  std::array<int, 3> infos{};
  dpotri_("L", &kTwo, a.data(), &kTwo, &infos[0]);
  dgetri_(&kTwo, a.data(), &kTwo, pivots.data(), b.data(), &kTwo, &infos[1]);
  dtrtrs_("U", "T", "N", &kTwo, &kOne, a.data(), &kTwo, b.data(), &kTwo, &infos[2]);
  EXPECT_EQ(infos, (std::array{2, 2, 2}));
  EXPECT_EQ(a, singular);
  EXPECT_EQ(b, (std::array<double, 2>{3, 4}));
}

TEST(Lapack, TakesAndGivesWidePivots) {
  Square a(37, false);
  const Wide n = a.n;
  const Wide ld = a.ld;
  std::vector<int> narrow(n);
  int status = -1;
  dgetrf_(&a.n, &a.n, Square(a).entries.data(), &a.ld, narrow.data(), &status);

  Square identity = a;
  for (int k = 0; k < n * n; ++k) identity(k % a.n, k / a.n) = k % (n + 1) == 0;
  Square factors = a;
  Square x = identity;
  std::vector<Wide> pivots(n, -1);
  Wide info = -1;
  scipy_dgesv_64_(&n, &n, factors.entries.data(), &ld, pivots.data(), x.entries.data(), &ld, &info);
  EXPECT_EQ(pivots, std::vector<Wide>(narrow.begin(), narrow.end()));
  EXPECT_LT(largest_residual(a, x), 1e-12);

  factors = a;
  pivots.assign(n, -1);
  dgetrf_64_(&n, &n, factors.entries.data(), &ld, pivots.data(), &info);
  Square y = identity;
  dgetrs_64_("N", &n, &n, factors.entries.data(), &ld, pivots.data(), y.entries.data(), &ld, &info);
  EXPECT_EQ(y.entries, x.entries);
  y = identity;
  dgetrs_64_("T", &n, &n, factors.entries.data(), &ld, pivots.data(), y.entries.data(), &ld, &info);
  for (int k = 0; k < n * n; ++k) x(k % a.n, k / a.n) = y(k / a.n, k % a.n);
  EXPECT_LT(largest_residual(x, a), 1e-12);
  EXPECT_EQ(info, 0);

  const Wide negative = -(Wide{1} << 32);  // its low half is 0
  scipy_dgesv_64_(&n, &negative, a.entries.data(), &ld, pivots.data(), x.entries.data(), &ld,
                  &info);
  EXPECT_EQ(info, -2);
  EXPECT_EQ(reported, "wide DGESV  2");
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
