// The library in a host that traps exceptions, looks at their flags, or flushes to zero.
#include <cfenv>
#include <cmath>

#include "core/floating_point.hpp"
#include "validate/tests/every_kernel.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using FloatingPoint = EachVariant;

constexpr int kSerious = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
constexpr Index kOrders[] = {1, 2, 3, 5, 8, 11, 14, 21, 30, 45, 63, 70, 250};

// Leaves NaNs and huge numbers for the spare lanes of later calls.
void litter_workspace() {
  Random random(1);
  Matrix<double> a = random_matrix<double>(260, 260, random);
  for (double& entry : a.entries) entry = entry > 0.4 ? HUGE_VAL : entry * 1e308;
  std::vector<std::int32_t> pivots(a.rows);
  EXPECT_GE(lu(a.view(), pivots).code, 0);
}

// Calls `check(name, matrix, kernel)` for finite matrices on which reference LAPACK raises nothing.
template <class T, class Check>
void for_each_awkward_call(const Check& check) {
  using Limits = std::numeric_limits<T>;
  for (const Index n : kOrders) {
    Random random(n);
    const Matrix<T> plain = positive_definite_matrix<T>(n, random);
    const auto scaled = [&](const auto& factor) {
      return Matrix<T>::generate(n, n,
                                 [&](Index i, Index j) { return plain(i, j) * factor(i, j); });
    };
    const T large = std::ldexp(T{1}, Limits::max_exponent * 3 / 4);
    const T half = std::sqrt(large);
    const std::pair<const char*, Matrix<T>> matrices[] = {
        {"plain", plain},
        {"zero", Matrix<T>(n, n)},
        {"zero column", scaled([&](Index, Index j) { return j == n / 2 ? 0 : 1; })},
        {"subnormal", scaled([&](Index, Index) { return Limits::min() / 1024; })},
        {"rows apart", scaled([&](Index i, Index) { return i % 3 == 0 ? large : 1 / large; })},
        {"both apart", scaled([&](Index i, Index j) {
           return (i % 2 == 0 ? half : 1 / half) * (j % 2 == 0 ? half : 1 / half);
         })}};
    std::vector<std::int32_t> pivots(n);
    for (const auto& [kind, a] : matrices) {
      const std::string name = std::string(kind) + ", n = " + std::to_string(n);
      check("lu of " + name, a, [&](Matrix<T>& x) { return lu(x.view(), pivots); });
      if (kind == std::string("rows apart")) continue;  // the others would overflow in earnest
      check("gaussian of " + name, a,
            [&](Matrix<T>& x) { return gaussian(x.view(), MatrixView<T>(nullptr, n, 0)); });
      for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
        check("cholesky of " + name, a, [&](Matrix<T>& x) { return cholesky(triangle, x.view()); });
        for (const Index nrhs : {1, 9}) {
          if (kind == std::string("zero") || kind == std::string("zero column")) continue;
          const auto b =
              Matrix<T>::generate(n, nrhs, [&m = a, n](Index i, Index) { return m(i, n - 1); });
          check("substitution with " + name, b, [&, &m = a](Matrix<T>& x) {
            return forward_substitution(triangle, Diagonal::stored, m.view(), x.view());
          });
        }
      }
    }
  }
}

TEST_P(FloatingPoint, AFiniteProblemRaisesNoSeriousException) {
  const auto check = [](const std::string& name, auto matrix, const auto& kernel) {
    std::feclearexcept(FE_ALL_EXCEPT);
    EXPECT_GE(kernel(matrix).code, 0);
    EXPECT_EQ(std::fetestexcept(kSerious), 0) << name;
  };
  for (const int threads : {1, 2}) {
    contender.activate(threads);
    litter_workspace();
    for_each_awkward_call<double>(check);
    litter_workspace();
    for_each_awkward_call<float>(check);
  }
}

TEST_P(FloatingPoint, TheHostsFlagsStayRaised) {
  for (const Index n : {5, 70}) {
    EveryKernel<double> kernels(n, 9);
    const volatile double zero = 0;
    [[maybe_unused]] const volatile double infinity = 1 / zero;
    kernels.run();
    EXPECT_NE(std::fetestexcept(FE_DIVBYZERO), 0);
    std::feclearexcept(FE_ALL_EXCEPT);
  }
}

#if defined(__x86_64__) || defined(__aarch64__)
#ifdef __x86_64__
constexpr kernels::Mode kAllTraps = 0, kFlushToZero = 0x9fc0;
#else
constexpr kernels::Mode kAllTraps = 0x9f00, kFlushToZero = 1 << 24;
#endif

// The result in this mode has the usual bits, and the mode is left as it was.
void expect_no_difference_under(kernels::Mode mode) {
  const auto check = [mode](const std::string& name, const auto& matrix, const auto& kernel) {
    for (const double last : {double{matrix.entries.back()}, HUGE_VAL, std::nan("")}) {
      auto usual = matrix;
      usual.entries.back() = last;
      auto unusual = usual;
      const Status expected = kernel(usual);
      const kernels::Mode before = kernels::current_mode();
      kernels::set_mode(mode);
      const kernels::Mode granted = kernels::current_mode();  // few Arm cores can trap
      const Status status = kernel(unusual);
      const kernels::Mode after = kernels::current_mode();
      kernels::set_mode(before);
      EXPECT_EQ(after, granted) << name;
      EXPECT_EQ(status.code, expected.code) << name;
      EXPECT_TRUE(have_same_bits(unusual, usual)) << name;
    }
  };
  for_each_awkward_call<double>(check);
  for_each_awkward_call<float>(check);
}

TEST_P(FloatingPoint, NothingTraps) {
  contender.activate(2);
  expect_no_difference_under(kAllTraps);
}

TEST_P(FloatingPoint, TheHostsFlushToZeroChangesNothing) {
  contender.activate(2);
  expect_no_difference_under(kFlushToZero);
}
#endif

INSTANTIATE_TEST_SUITE_P(, FloatingPoint, testing::ValuesIn(built_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
