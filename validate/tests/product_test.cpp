#include "validate/guarded.hpp"
#include "validate/inputs.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Products = EachVariant;

// Small whole numbers, so that every sum is exact.
void expect_exact_product(Random& random, Index most) {
  const auto extent = [&]() -> Index {
    return random.below(4) == 0 ? random.below(3) : random.below(most);
  };
  const Index m = extent(), n = extent(), k = extent();
  const char part = "ALU"[random.below(3)];
  const bool turns_a = random.below(2) == 0, turns_b = random.below(2) == 0;
  const auto wholes = [&](Index rows, Index cols) {
    return Matrix<double>::generate(rows, cols, [&](Index, Index) { return random.below(9) - 4; });
  };
  const Matrix<double> a = wholes(m, k), b = wholes(k, n), c = wholes(m, n);
  const Layout layout = usual_layouts(0)[random.below(3)];
  const auto input = [&](const Matrix<double>& x, bool turns) {
    const Matrix<double> stored = turns ? Matrix<double>::transpose_of(x) : x;
    return std::make_unique<Guarded<double>>("an input", stored.view(), layout,
                                             layout.matrix_padding);
  };
  const auto left = input(a, turns_a), right = input(b, turns_b);
  const Guarded<double> result("C", c.view(), layout, layout.rhs_padding);
  SCOPED_TRACE(testing::Message() << part << turns_a << turns_b << " " << m << " " << n << " "
                                  << k);
  ASSERT_EQ(hotloop_product_f64(part, turns_a ? 'T' : 'N', turns_b ? 't' : 'n', m, n, k, -0.5,
                                left->data(), left->ld(), right->data(), right->ld(), result.data(),
                                result.ld()),
            0);
  ASSERT_TRUE(result.untouched().passed());
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < m; ++i) {
      const bool exists = part == 'A' || in_triangle(static_cast<Triangle>(part), i, j);
      double sum = c(i, j);
      for (Index step = 0; step < k && exists; ++step) sum -= 0.5 * a(i, step) * b(step, j);
      ASSERT_EQ(result.view()(i, j), sum) << i << ", " << j;
    }
  }
}

TEST_P(Products, AreExactInEveryShapeAndOnAnyTeam) {
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) expect_exact_product(random, 40);
  hotloop_assume_capacities(8 << 10, 32 << 10, 32 << 10);
  for (int trial = 0; trial < 30; ++trial) {
    contender.activate(1 + trial % 3);
    expect_exact_product(random, 260);
  }
  hotloop_assume_capacities(0, 0, 0);
}

TEST_P(Products, RefuseALeadingDimensionByTheStoredShape) {
  std::array<double, 6> x{};
  const auto product = [&](char op_a, char op_b, Index lda, Index ldb) {
    return hotloop_product_f64('A', op_a, op_b, 3, 1, 2, 1, x.data(), lda, x.data(), ldb, x.data(),
                               3);
  };
  EXPECT_EQ(product('N', 'N', 2, 2), -9);
  EXPECT_EQ(product('T', 'N', 2, 1), -11);
  EXPECT_EQ(product('T', 'T', 2, 1), 0);
  EXPECT_EQ(product('X', 'T', 2, 1), -2);
}

INSTANTIATE_TEST_SUITE_P(, Products, testing::ValuesIn(built_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
