#include <cstdlib>

#include "validate/inputs.hpp"
#include "validate/ratios.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace {

std::size_t largest_request = 0;
bool refuse_requests = false;

}  // namespace

// Stands in front of the C library's. Only the kernels' workspace is aligned to more than a page.
extern "C" void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  if (alignment > 4096) {
    if (refuse_requests) return nullptr;
    largest_request = std::max(largest_request, size);
  }
  void* block = nullptr;
  return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}

namespace hotloop {
namespace {

class Workspace : public EachVariant {
 protected:
  void SetUp() override {
    EachVariant::SetUp();
    hotloop_release_workspace();
    largest_request = 0;
  }
  void TearDown() override { refuse_requests = false; }
};

TEST_P(Workspace, SmallCallsAllocateNothing) {
  refuse_requests = true;
  Random random(1);
  std::vector<std::int32_t> pivots(64);
  for (Index n = 1; n <= 64; ++n) {
    Matrix<double> a = positive_definite_matrix<double>(n, random);
    Matrix<double> b = random_matrix<double>(n, 16, random);
    EXPECT_TRUE(cholesky(Triangle::upper, a.view()).ok());
    EXPECT_TRUE(cholesky_solve(Triangle::upper, a.view(), b.view()).ok());
    EXPECT_TRUE(lu(a.view(), pivots).ok());
  }
}

TEST_P(Workspace, ALackOfMemoryChangesNothing) {
  refuse_requests = true;
  Random random(1);
  const Matrix<double> before = positive_definite_matrix<double>(300, random);
  Matrix<double> a = before;
  std::vector<std::int32_t> pivots(300);
  EXPECT_EQ(cholesky(Triangle::lower, a.view()).code, HOTLOOP_ERROR_MEMORY);
  EXPECT_EQ(lu(a.view(), pivots).code, HOTLOOP_ERROR_MEMORY);
  EXPECT_EQ(a.entries, before.entries);
}

TEST_P(Workspace, SolvesFinishWithoutOne) {
  Random random(1);
  const Matrix<double> a = random_matrix<double>(300, 300, random);
  const Matrix<double> b = random_matrix<double>(300, 16, random);
  Matrix<double> factors = a;
  Matrix<double> x = b;
  std::vector<std::int32_t> pivots(300);
  ASSERT_TRUE(lu(factors.view(), pivots).ok());
  hotloop_release_workspace();
  refuse_requests = true;
  EXPECT_TRUE(lu_solve(Transpose::no, factors.view(), pivots, x.view()).ok());
  EXPECT_TRUE(Ratios<double>::solve({a.view()}, x.view(), b.view()).passed());
}

// A matrix of zeros breaks down in its first panel, so only that much of it need exist.
TEST_P(Workspace, StaysUnder32MiBPerThread) {
  for (const int threads : {1, 2}) {
    implementation.activate(threads);
    for (const Index n : {1000, 1900, 12'000, 46'341}) {
      Array<double> zeros(n * 384, 0);
      EXPECT_EQ(hotloop_cholesky_f64('L', n, zeros.data(), n), 1);
      EXPECT_EQ(hotloop_gaussian_f64(n, 0, zeros.data(), n, nullptr, n), 1);
    }
    EXPECT_GT(largest_request, 0);
    EXPECT_LT(largest_request, threads * (32U << 20));
  }
}

INSTANTIATE_TEST_SUITE_P(, Workspace, testing::ValuesIn(tuned_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
