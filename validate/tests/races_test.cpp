// Every threaded path, for ThreadSanitizer to watch. `scripts/test races` runs these.
#include <thread>

#include "validate/inputs.hpp"

#include <gtest/gtest.h>
#include <omp.h>

namespace hotloop {
namespace {

void expect_threaded(Status status, Index column = 0) {
  EXPECT_EQ(status.code, column);
  EXPECT_GT(hotloop_threads_used(), 1);
}

void factor_and_solve(Index n, Index nrhs) {
  Random random(1);
  const auto definite = positive_definite_matrix<double>(n, random);
  const auto rhs = random_matrix<double>(n, nrhs, random);
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    Matrix<double> a = definite;
    Matrix<double> b = rhs;
    expect_threaded(cholesky(triangle, a.view()));
    expect_threaded(cholesky_solve(triangle, a.view(), b.view()));
    a = definite;
    a(n / 2, n / 2) = -1;
    expect_threaded(cholesky(triangle, a.view()), n / 2 + 1);
  }
  auto a = random_matrix<double>(n, n, random);
  Matrix<double> b = rhs;
  std::vector<std::int32_t> pivots(n);
  expect_threaded(lu(a.view(), pivots));
  expect_threaded(lu_solve(Transpose::no, a.view(), pivots, b.view()));
  a = definite;
  expect_threaded(gaussian(a.view(), b.view()));
}

class Races : public testing::Test {
 protected:
  void SetUp() override {
    omp_set_num_threads(4);
    hotloop_insist_on_threads();
  }
};

TEST_F(Races, NoneInTheFactorizations) {
  factor_and_solve(300, 64);
  omp_set_num_threads(16);
  factor_and_solve(470, 20);
  ASSERT_EQ(hotloop_set_variant("scalar"), 0);
  factor_and_solve(260, 64);
}

TEST_F(Races, NoneInCholeskyByPanels) {
  constexpr Index kOrder = 400;
  hotloop_assume_capacities(8 << 10, 32 << 10, 128 << 10);
  Random random(1);
  const auto definite = positive_definite_matrix<double>(kOrder, random);
  Matrix<double> a = definite;
  expect_threaded(cholesky(Triangle::lower, a.view()));
  a = definite;
  a(kOrder / 2, kOrder / 2) = -1;
  expect_threaded(cholesky(Triangle::upper, a.view()), kOrder / 2 + 1);
  EXPECT_STREQ(hotloop_path_taken(), "cholesky: panels on team");
  hotloop_assume_capacities(0, 0, 0);
}

TEST_F(Races, NoneInTheForcesOrTheProduct) {
  constexpr Index kAtoms = 4096;
  Random random(1);
  std::vector<double> r(3 * kAtoms);
  std::vector<double> f(r.size());
  for (double& x : r) x = random.uniform(0, 40);
  const hotloop_domain domain{kAtoms - 100, 100, {40, 40, 0}};
  const hotloop_lj lj{4, 1, 1};
  const hotloop_eam eam{4, 50, 1, r.data(), 50, 0.1, r.data(), r.data(), nullptr, nullptr};
  double energy = 0;
  expect_threaded({hotloop_force_lj_f64(&domain, &lj, r.data(), f.data(), &energy, nullptr)});
  expect_threaded({hotloop_force_eam_f64(&domain, &eam, r.data(), f.data(), &energy, nullptr)});
  std::vector<double> c(Index{200} * 200);
  expect_threaded({hotloop_product_f64('L', 'N', 'T', 200, 200, 60, 1, r.data(), 200, f.data(), 200,
                                       c.data(), 200)});
}

TEST_F(Races, NoneInBatches) {
  constexpr Index kCount = 601;
  for (const Index n : {6, 9, 33}) {
    const auto entry = [&](Index i, Index j) { return i == j % n && j != 7 * n ? 1 : 0; };
    auto a = Matrix<double>::generate(n, kCount * n, entry);
    const BatchView<double> batch{a.entries.data(), n, kCount};
    std::vector<std::int32_t> pivots(kCount * n);
    std::vector<Index> statuses(kCount);
    expect_threaded(lu_batch(batch, pivots, statuses), 1);
    Matrix<double> b(n, 2 * kCount);
    const SidesView<double> sides{{b.entries.data(), n, 2}};
    expect_threaded(lu_solve_batch(Transpose::yes, batch, pivots, sides, statuses), 1);
    expect_threaded(cholesky_batch(Triangle::upper, batch, statuses), 1);
  }
}

TEST_F(Races, NoneInRectangularLu) {
  for (const auto& [m, n] : {std::pair{500, 260}, {260, 500}, {5001, 41}, {3001, 260}}) {
    Random random(1);
    auto a = random_matrix<float>(m, n, random);
    std::vector<std::int32_t> pivots(std::min(m, n));
    expect_threaded(lu(a.view(), pivots));
  }
}

TEST_F(Races, NoneInTheSubstitutionOfOneVector) {
  Random random(1);
  const auto a = positive_definite_matrix<float>(1600, random);
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    Matrix<float> b(1600, 1, 1);
    expect_threaded(forward_substitution(triangle, Diagonal::stored, a.view(), b.view()));
    expect_threaded(back_substitution(triangle, Diagonal::stored, a.view(), b.view()));
  }
}

TEST_F(Races, NoneInTheOriginalsLoopsOrThePositions) {
  constexpr Index kBoxes = 1000;
  const std::vector<std::int32_t> counts(kBoxes, 13);
  const std::vector<std::int32_t> species(kBoxes * HOTLOOP_BOX_SLOTS, 1);
  const std::vector<double> masses{1, 2};
  const std::vector<double> p(3 * species.size(), 1);
  std::vector<double> r = p;
  for (const char* variant : {"best", "reference"}) {
    ASSERT_EQ(hotloop_set_variant(variant), 0);
    expect_threaded(advance_position<double>(counts, species, masses, 2, p, r));
    expect_threaded(advance_position_packed<double>(1, 2, p, r));
  }
  Random random(1);
  auto a = positive_definite_matrix<float>(100, random);
  Matrix<float> b(100, 1, 1);
  expect_threaded(gaussian(a.view(), b.view()));
}

TEST_F(Races, NoneBetweenCallers) {
  const auto call = [] {
    omp_set_num_threads(2);
    factor_and_solve(300, 64);
  };
  const std::jthread first(call);
  const std::jthread second(call);
}

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
// The tests above show that the detector accepts OpenMP's synchronization; this, that it is awake.
TEST(RacesDeathTest, APlantedOneIsFound) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto race = [] {
    volatile int shared = 0;
#pragma omp parallel num_threads(4)
    for (int i = 0; i < 1000; ++i) shared = i;
    return shared;
  };
  EXPECT_DEATH(race(), "data race");
}
#endif
#endif

}  // namespace
}  // namespace hotloop
