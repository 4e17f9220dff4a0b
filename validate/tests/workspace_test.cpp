#include <cstdlib>
#include <utility>

#include "validate/exact_forces.hpp"
#include "validate/tests/every_kernel.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace {

std::size_t largest_request = 0;
bool refuse_requests = false;
int requests_to_grant = -1;  // of any alignment, before one is refused

}  // namespace

// Stands in front of the C library's. Only the kernels' workspace is aligned to a page or more.
extern "C" void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  if (std::exchange(requests_to_grant, std::max(requests_to_grant - 1, -1)) == 0) return nullptr;
  if (alignment >= 4096) {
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

TEST_P(Workspace, SmallCallsShareOneSmallBlock) {
  EXPECT_TRUE(every_kernel_is_right(20, 1));
  EXPECT_EQ(largest_request, 128U << 10);
  refuse_requests = true;
  hotloop_shortage();
  for (Index n = 1; n <= 64; ++n) EXPECT_TRUE(every_kernel_is_right(n, 16));
  EXPECT_EQ(hotloop_shortage(), nullptr);
}

TEST_P(Workspace, EveryKernelIsRightWithoutOne) {
  refuse_requests = true;
  for (const auto& [n, threads] : {std::pair{20, 1}, {44, 1}, {130, 1}, {330, 2}, {330, 8}}) {
    contender.activate(threads);
    for (const Index nrhs : {1, 16}) {
      EXPECT_TRUE(every_kernel_is_right<double>(n, nrhs)) << n;
      EXPECT_TRUE(every_kernel_is_right<float>(n, nrhs)) << n;
      EXPECT_STREQ(hotloop_shortage(), "memory");
    }
  }
}

TEST_P(Workspace, ATeamsSubstitutionIsRightWithoutOne) {
  refuse_requests = true;
  contender.activate(2);
  Random random(1);
  const Matrix<double> a = positive_definite_matrix<double>(1100, random);
  const Matrix<double> b = random_matrix<double>(1100, 1, random);
  const auto solve = [&] {
    Matrix<double> x = b;
    EXPECT_TRUE(back_substitution(Triangle::upper, Diagonal::stored, a.view(), x.view()).ok());
    return x.entries;
  };
  const Array<double> without = solve();
  refuse_requests = false;
  const Array<double> with = solve();
  for (Index i = 0; i < b.rows; ++i) ASSERT_NEAR(without[i], with[i], 1e-17);
}

TEST_P(Workspace, BreakdownsAreFoundWithoutOne) {
  refuse_requests = true;
  Random random(1);
  Matrix<double> a = positive_definite_matrix<double>(100, random);
  for (Index i = 0; i < a.rows; ++i) a(i, 69) = a(69, i) = 0;
  std::vector<std::int32_t> pivots(a.rows);
  EXPECT_EQ(cholesky(Triangle::lower, Matrix<double>(a).view()).code, 70);
  EXPECT_EQ(lu(Matrix<double>(a).view(), pivots).code, 70);
  EXPECT_EQ(gaussian(a.view(), Matrix<double>(a.rows, 1).view()).code, 70);
}

TEST_P(Workspace, TheForcesReportEachLackOfMemoryAndRecoverFromIt) {
  Random random(1);
  const std::vector<double> r = jittered_lattice<double>({4, 2, 2}, kLatticeConstant, 0.1, random);
  const Potential potential = analytic_copper();
  const hotloop_domain domain{64, 0, {4 * kLatticeConstant, 0, 0}};
  const ExactForces exact(potential, domain, std::span(r));
  for (int granted = 0;; ++granted) {
    const NeighbourList list = new_neighbour_list();
    std::vector<double> f(r.size());
    const ForceArguments<double> given{domain, r.data(), f.data(), nullptr, list.get()};
    requests_to_grant = granted;
    const Index status = compute_forces(contender.f64, potential, given);
    if (std::exchange(requests_to_grant, -1) >= 0) {
      EXPECT_GT(granted, 10);
      return;
    }
    ASSERT_EQ(status, HOTLOOP_ERROR_MEMORY);
    ASSERT_EQ(compute_forces(contender.f64, potential, given), 0);
    ASSERT_TRUE(exact.force_ratio(f.data()).passed());
  }
}

// A matrix of zeros breaks down in its first panel, so only that much of it need exist.
TEST_P(Workspace, StaysUnder32MiBPerThread) {
  for (const int threads : {1, 2}) {
    contender.activate(threads);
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
