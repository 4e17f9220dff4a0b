// Random shapes, strides, caches and teams, between guard pages. RC_PARAMS="seed=N max_success=M"
// tries others.
#include <rapidcheck.h>

#include "validate/kernels/cholesky/calls.hpp"
#include "validate/kernels/gaussian/calls.hpp"
#include "validate/kernels/lu/calls.hpp"
#include "validate/kernels/substitution/calls.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

// Mostly small, where the edges are, and now and then large enough for a team.
Index any_size(const char* name, int small, int large) {
  const int most = *rc::gen::weightedElement<int>({{6, small}, {1, large}}).as("range");
  return *rc::gen::resize(100, rc::gen::inRange(1, most)).as(name);
}

int any_below(const char* name, int bound) {
  return *rc::gen::resize(100, rc::gen::inRange(0, bound)).as(name);
}

// Half of the time the real size, and otherwise a power of two.
Index any_capacity(const char* name, int bits) {
  return any_below("made up", 2) == 0 ? 0 : Index{1} << any_below(name, bits + 1);
}

template <Real T>
PreparedCase any_case(const DenseKernel<T>& kernel, Factors factors) {
  const Index n = any_size("n", 70, 260);
  const Index m = factors == Factors::pivoted_lu && any_below("rectangular", 2) == 1
                      ? any_size("m", 70, 400)
                      : n;
  const Index nrhs = any_size("nrhs + 1", 12, 70) - 1;
  std::vector<Layout> layouts;
  for (const Layout::Position position :
       {Layout::before_fence, Layout::after_fence, Layout::unaligned}) {
    layouts.push_back({position, static_cast<Layout::Filling>(any_below("filling", 2)),
                       any_below("lda - m", 20), any_below("ldb - n", 20)});
  }
  Random random(any_below("seed", 1000));
  const bool unit = factors == Factors::unit_lower || factors == Factors::unit_upper;
  return DenseCase<T>{kernel,
                      known_problem<T>(factors, m, n, nrhs, any_below("graded", 2) == 1, random), 0,
                      unit, layouts};
}

class Properties : public EachVariant {
 protected:
  void check(const DenseKernel<float>& f32, const DenseKernel<double>& f64,
             const std::vector<Factors>& kinds) {
    setenv("RC_PARAMS", "seed=1 max_success=40", 0);
    EXPECT_TRUE(rc::check([&] {
      const Factors factors = kinds[any_below("kind", static_cast<int>(kinds.size()))];
      const PreparedCase prepared =
          any_below("f64", 2) == 1 ? any_case(f64, factors) : any_case(f32, factors);
      contender.activate(1 + any_below("threads - 1", 5));
      const Index level1 = any_capacity("log2 L1", 16);
      const Index level2 = any_capacity("log2 L2", 21);
      hotloop_assume_capacities(level1, level2, any_capacity("log2 workspace", 24));
      Verdicts verdicts;
      const Measure measure = examine(prepared, {contender}, verdicts);
      hotloop_assume_capacities(0, 0, 0);
      if (!measure.passed()) RC_FAIL(measure.describe());
    }));
  }
};

TEST_P(Properties, FactorsComeBackInAnyLayout) {
  check(kCholesky<float>, kCholesky<double>, {Factors::cholesky});
  check(kLu<float>, kLu<double>, {Factors::pivoted_lu});
  check(kGaussian<float>, kGaussian<double>, {Factors::lu});
}

TEST_P(Properties, SolutionsComeBackInAnyLayout) {
  check(kForward<float>, kForward<double>, {Factors::lower, Factors::unit_lower});
  check(kBack<float>, kBack<double>, {Factors::upper, Factors::unit_upper});
}

INSTANTIATE_TEST_SUITE_P(, Properties, testing::ValuesIn(built_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
