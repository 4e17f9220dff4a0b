#include <sys/mman.h>

#include <cfenv>
#include <thread>

#include "validate/atoms.hpp"
#include "validate/cases.hpp"
#include "validate/inputs.hpp"
#include "validate/ratios.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Kernels = EachVariant;
using TunedKernels = EachVariant;

// Memory that ends at an inaccessible page. Pages are backed only when touched.
template <class T>
class Fenced {
 public:
  explicit Fenced(Index count) : bytes_((count * sizeof(T) + kPage - 1) / kPage * kPage + kPage) {
    base_ = static_cast<char*>(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (base_ == MAP_FAILED) return;
    mprotect(base_ + bytes_ - kPage, kPage, PROT_NONE);
    data = reinterpret_cast<T*>(base_ + bytes_ - kPage) - count;
  }
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;
  ~Fenced() { munmap(base_, bytes_); }

  MatrixView<T> hold(const Matrix<T>& a, Index ld) {
    const MatrixView<T> view(data, a.rows, a.cols, ld);
    for (Index j = 0; j < a.cols; ++j) std::copy_n(&a(0, j), a.rows, &view(0, j));
    return view;
  }

  T* data = nullptr;

 private:
  static constexpr std::size_t kPage = 64 << 10;
  std::size_t bytes_;
  char* base_;
};

#define EXPECT_PASSES(expression)                        \
  do {                                                   \
    const Measure measure = (expression);                \
    EXPECT_TRUE(measure.passed()) << measure.describe(); \
  } while (false)

// Factors and solves by every method, in arrays that end at a fence.
template <Real T>
void solve_every_way(Index n, Index nrhs, Index ld) {
  SCOPED_TRACE(testing::Message() << kPrecisionName<T> << " n " << n << " nrhs " << nrhs);
  Random random(n);
  const Matrix<T> definite = positive_definite_matrix<T>(n, random);
  const Matrix<T> general = random_matrix<T>(n, n, random);
  const Matrix<T> rhs = random_matrix<T>(n, nrhs, random);
  Fenced<T> matrix((n - 1) * ld + n);
  Fenced<T> vectors((nrhs - 1) * ld + n);
  if (matrix.data == nullptr || vectors.data == nullptr) GTEST_SKIP() << "no address space";

  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    const auto a = matrix.hold(definite, ld);
    const auto x = vectors.hold(rhs, ld);
    ASSERT_TRUE(cholesky(triangle, a).ok());
    ASSERT_TRUE(cholesky_solve(triangle, a, x).ok());
    EXPECT_PASSES(Ratios<T>::cholesky(definite.view(), triangle, a));
    EXPECT_PASSES(Ratios<T>::solve({definite.view()}, x, rhs.view()));
  }
  std::vector<std::int32_t> pivots(n);
  const auto a = matrix.hold(general, ld);
  const auto x = vectors.hold(rhs, ld);
  ASSERT_TRUE(lu(a, pivots).ok());
  ASSERT_TRUE(lu_solve(Transpose::no, a, pivots, x).ok());
  EXPECT_PASSES(Ratios<T>::lu(general.view(), a, pivots.data()));
  EXPECT_PASSES(Ratios<T>::solve({general.view()}, x, rhs.view()));

  ASSERT_TRUE(gaussian(matrix.hold(definite, ld), vectors.hold(rhs, ld)).ok());
  EXPECT_PASSES(Ratios<T>::elimination(definite.view(), rhs.view(), a, x));
}

Array<double> factor_both_ways(Index n) {
  Random random(n);
  Matrix<double> a = positive_definite_matrix<double>(n, random);
  std::vector<std::int32_t> pivots(n);
  EXPECT_TRUE(cholesky(Triangle::lower, a.view()).ok());
  EXPECT_TRUE(lu(a.view(), pivots).ok());
  return a.entries;
}

TEST_P(Kernels, PassTheQuickCases) {
  for (const Case& one : validation_cases(Depth::quick)) {
    const Trial trial = one.prepare();
    for (const int threads : {1, 2}) {
      implementation.activate(threads);
      const Measure measure = trial(implementation);
      ASSERT_TRUE(measure.passed()) << one.kernel << " " << one.precision << " " << one.name
                                    << " on " << threads << " threads: " << measure.describe();
    }
  }
}

TEST_P(Kernels, StayInsideTheirArrays) {
  for (Index n = 1; n <= 70; ++n) {
    solve_every_way<float>(n, 1 + n % 7, n);
    solve_every_way<double>(n, 1 + n % 7, n);
  }
  solve_every_way<float>(413, 1, 413);
  solve_every_way<double>(413, 17, 413);
}

TEST_P(Kernels, TakeALeadingDimensionBeyond32Bits) {
  solve_every_way<float>(37, 5, (Index{1} << 27) + 1);
  solve_every_way<float>(3, 2, (Index{1} << 32) + 1);
}

TEST_P(Kernels, GiveAnUnknownSpeciesANaNPosition) {
  Random random(1);
  Atoms<double> atoms = Atoms<double>::in_boxes({3}, 2, random);
  atoms.species[0] = 2;
  atoms.species[2] = -1;
  ASSERT_TRUE(
      advance_position<double>(atoms.counts, atoms.species, atoms.masses, 2, atoms.p, atoms.r)
          .ok());
  for (int i = 0; i < 9; ++i) EXPECT_EQ(std::isnan(atoms.r[i]), i / 3 != 1) << i;
}

TEST_P(Kernels, KeepPivotsInRangeAmongNaNs) {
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

TEST_P(Kernels, BreakTiesForTheFirstRow) {
  auto a = Matrix<float>::generate(
      200, 1, [](Index i, Index) { return i == 70 || i == 71 || i == 150 ? -2 : 1; });
  std::vector<std::int32_t> pivots(1);
  ASSERT_TRUE(lu(a.view(), pivots).ok());
  EXPECT_EQ(pivots[0], 71);
}

TEST_P(Kernels, FactorASubnormalMatrix) {
  const double s = 0x1p-1040;
  auto a = Matrix<double>::generate(2, 2, [&](Index i, Index j) {
    return s * (i != j ? 2 : i == 0 ? 4 : 10);
  });
  ASSERT_TRUE(cholesky(Triangle::lower, a.view()).ok());
  EXPECT_EQ(a(0, 0), 0x2p-520);
  EXPECT_EQ(a(1, 0), 0x1p-520);
  EXPECT_EQ(a(1, 1), 0x3p-520);
}

TEST_P(Kernels, CanBeCalledFromManyThreadsAtOnce) {
  const Array<double> alone = factor_both_ways(150);
  std::vector<std::jthread> callers;
  callers.reserve(4);
  for (int i = 0; i < 4; ++i) {
    callers.emplace_back([&] {
      omp_set_num_threads(1);
      EXPECT_EQ(factor_both_ways(150), alone);
    });
  }
#pragma omp parallel num_threads(3)
  EXPECT_EQ(factor_both_ways(150), alone);
}

TEST_P(TunedKernels, AreRightOnLargeTeams) {
  for (const int threads : {3, 16, 64}) {
    implementation.activate(threads);
    hotloop_threads_used();
    solve_every_way<double>(1300, threads == 16 ? 1 : 100, 1301);
    EXPECT_EQ(hotloop_threads_used(), threads);
  }
}

TEST_P(TunedKernels, RepeatTheirBitsAndLeaveSettingsAlone) {
  implementation.activate(3);
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(factor_both_ways(600), factor_both_ways(600));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(omp_get_max_threads(), 3);
}

TEST_P(TunedKernels, StaySerialOnSmallMatrices) {
  implementation.activate(8);
  hotloop_threads_used();
  factor_both_ways(64);
  EXPECT_EQ(hotloop_threads_used(), 1);
}

TEST_P(TunedKernels, FactorAMatrixTooTallForAnyPanel) {
  for (const Index rows : {60'000, 1'000'000}) {
    Random random(1);
    const auto a = random_matrix<double>(rows, rows > 100'000 ? 3 : 66, random);
    Matrix<double> factors = a;
    std::vector<std::int32_t> pivots(a.cols);
    ASSERT_TRUE(lu(factors.view(), pivots).ok());
    EXPECT_PASSES(Ratios<double>::lu(a.view(), factors.view(), pivots.data()));
  }
}

INSTANTIATE_TEST_SUITE_P(, Kernels, testing::ValuesIn(variant_names()), variant_label);
INSTANTIATE_TEST_SUITE_P(, TunedKernels, testing::ValuesIn(tuned_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
