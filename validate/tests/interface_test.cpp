#include <gtest/gtest.h>

#include <set>

#include "validate/contender.hpp"
#include "validate/inputs.hpp"

extern "C" int factor_from_c(double* diagonal);

namespace hotloop {
namespace {

TEST(Interface, WorksFromC) {
  std::array<double, 2> diagonal{};
  EXPECT_EQ(factor_from_c(diagonal.data()), 0);
  EXPECT_EQ(diagonal, (std::array{2.0, 3.0}));
}

TEST(Interface, NumbersTheInvalidArgumentAndChangesNothing) {
  std::array<double, 4> a{4, 2, 2, 10};
  std::array<double, 2> b{1, 1};
  std::array<std::int32_t, 2> pivots{1, 3};
  EXPECT_EQ(hotloop_cholesky_f64('X', 2, a.data(), 2), -1);
  EXPECT_EQ(hotloop_cholesky_f64('L', -1, a.data(), 2), -2);
  EXPECT_EQ(hotloop_cholesky_f64('l', 2, nullptr, 2), -3);
  EXPECT_EQ(hotloop_cholesky_f64('u', 2, a.data(), 1), -4);
  EXPECT_EQ(hotloop_lu_f64(Index{1} << 31, 1, a.data(), Index{1} << 31, pivots.data()), -1);
  EXPECT_EQ(hotloop_lu_f64(2, 2, a.data(), 2, nullptr), -5);
  EXPECT_EQ(hotloop_lu_solve_f64('N', 2, 1, a.data(), 2, pivots.data(), b.data(), 2), -6);
  EXPECT_EQ(hotloop_gaussian_f64(2, 1, a.data(), 2, b.data(), 1), -6);
  EXPECT_EQ(hotloop_back_substitution_f64('U', 'X', 2, 1, a.data(), 2, b.data(), 2), -2);
  for (const std::int32_t count : {-1, 65, INT32_MIN}) {
    EXPECT_EQ(
        hotloop_advance_position_f64(1, &count, pivots.data(), 1, b.data(), 1, a.data(), a.data()),
        -2);
  }
  EXPECT_EQ(cholesky(Triangle::lower, MatrixView(a.data(), 2, 1)).code, -2);
  std::array<Index, 3> statuses{};
  EXPECT_EQ(cholesky_batch(Triangle::lower, BatchView<double>{a.data(), 1, 4}, statuses).code, -7);
  EXPECT_EQ(lu_batch(BatchView<double>{a.data(), 1, 3}, pivots, statuses).code, -5);
  EXPECT_EQ(a, (std::array<double, 4>{4, 2, 2, 10}));
  EXPECT_EQ(b, (std::array<double, 2>{1, 1}));
}

TEST(Interface, NumbersEachBadArgumentOfABatchOfSolves) {
  const std::array<double, 8> a{2, 0, 0, 2, 2, 0, 0, 2};
  const std::array<double, 4> given{4, 4, 4, 4};
  std::array<double, 4> b = given;
  std::array<Index, 2> statuses{};
  for (int bad = 1; bad <= 12; ++bad) {
    const auto unless = [&]<class X>(int number, X good, std::type_identity_t<X> wrong) {
      return number == bad ? wrong : good;
    };
    const std::array<std::int32_t, 4> pivots{1, 2, 1, unless(7, 2, 3)};
    EXPECT_EQ(hotloop_lu_solve_batch_f64(
                  unless(1, 'N', 'L'), unless(2, 2, -1), unless(3, 1, -1),
                  unless(4, a.data(), nullptr), unless(5, 2, 1), unless(6, 4, -4), pivots.data(),
                  unless(8, b.data(), nullptr), unless(9, 2, 1), unless(10, 2, 1),
                  unless(11, 2, -1), unless(12, statuses.data(), nullptr)),
              -bad);
    if (bad == 12) continue;
    EXPECT_EQ(
        hotloop_cholesky_solve_batch_f64(
            unless(1, 'L', 'N'), unless(2, 2, -1), unless(3, 1, -1), unless(4, a.data(), nullptr),
            unless(5, 2, 1), unless(6, 4, -4), unless(7, b.data(), nullptr), unless(8, 2, 1),
            unless(9, 2, 1), unless(10, 2, -1), unless(11, statuses.data(), nullptr)),
        -bad);
  }
  EXPECT_EQ(b, given);
  EXPECT_EQ(hotloop_cholesky_solve_batch_f64('L', 2, 1, a.data(), 2, 0, b.data(), 2, 2, 2,
                                             statuses.data()),
            0);
  EXPECT_EQ(b, (std::array<double, 4>{1, 1, 1, 1}));
}

TEST(Interface, TakesEmptyArraysAsNull) {
  EXPECT_EQ(hotloop_cholesky_f32('L', 0, nullptr, 1), 0);
  EXPECT_EQ(hotloop_lu_f32(0, 5, nullptr, 1, nullptr), 0);
  EXPECT_EQ(hotloop_gaussian_f32(0, 0, nullptr, 1, nullptr, 1), 0);
  EXPECT_EQ(hotloop_advance_position_packed_f32(0, 1, 1, nullptr, nullptr), 0);
}

TEST(Interface, KeepsTheVariantWhenAskedForAnUnknownOne) {
  ASSERT_EQ(hotloop_set_variant("best"), 0);
  EXPECT_EQ(hotloop_set_variant("sse9"), HOTLOOP_ERROR_VARIANT);
  EXPECT_EQ(hotloop_set_variant(nullptr), HOTLOOP_ERROR_VARIANT);
  EXPECT_EQ(hotloop_variant(), runnable_variant_names().back());
}

// They round in different orders, so equal bits would mean that one ran another's code.
TEST(Interface, VariantsRunTheirOwnCode) {
  std::set<Array<double>> results;
  for (const std::string& name : runnable_variant_names()) {
    our_variant(name).activate(1);
    Random random(1);
    Matrix<double> a = positive_definite_matrix<double>(100, random);
    ASSERT_TRUE(cholesky(Triangle::lower, a.view()).ok());
    EXPECT_TRUE(results.insert(a.entries).second) << name;
  }
}

TEST(Interface, ReferenceEliminationHasTheSameBitsInBothLayouts) {
  constexpr Index kOrder = 45;
  our_variant("reference").activate(2);
  Random random(1);
  Matrix<float> a = random_matrix<float>(kOrder, kOrder, random);
  Matrix<float> b = random_matrix<float>(kOrder, 1, random);
  Matrix<float> by_rows = Matrix<float>::transpose_of(a);
  Matrix<float> multipliers(kOrder, kOrder);
  Matrix<float> x = b;
  ASSERT_TRUE(gaussian(a.view(), b.view()).ok());
  ASSERT_TRUE(back_substitution(Triangle::upper, Diagonal::stored, a.view(), b.view()).ok());
  ASSERT_TRUE(gaussian_rodinia(kOrder, &by_rows(0, 0), &multipliers(0, 0), &x(0, 0)).ok());
  ASSERT_TRUE(back_substitution(Triangle::lower, Diagonal::stored, by_rows.view(), x.view()).ok());
  EXPECT_EQ(x.entries, b.entries);
  EXPECT_EQ(multipliers(3, 40), a(40, 3));
}

}  // namespace
}  // namespace hotloop
