#include "validate/argument_cases.hpp"
#include "validate/kernels/substitution/calls.hpp"

namespace hotloop {
namespace {

// One right-hand side goes to a team only from n = 1024 on.
constexpr Shape kThreadedShape{1031, 1031, 1};

template <Real T, bool Forward>
Index call_substitution(const Routines<T>& routines, const Arguments<T>& x) {
  const auto& routine = Forward ? routines.forward_substitution : routines.back_substitution;
  return routine(x.triangle, x.other_letter, x.n, x.nrhs, x.a, x.lda, x.b, x.ldb);
}

template <Real T, bool Forward>
void add_direction(const DenseCases<T>& list) {
  const Factors factors = Forward ? Factors::lower : Factors::upper;
  list.add_lapack_families(Need::triangular);
  list.add_known_factors(factors);
  list.add_known_factors(Forward ? Factors::unit_lower : Factors::unit_upper);
  list.add_known_factors(factors, kThreadedShape);
  for (const Shape shape : {Shape{203, 203, 2}, {250, 250, 3}, {251, 251, 67}}) {
    list.on(kUsualCaches).add_known_factors(factors, shape);
  }
  // One batch of right-hand sides, which is too much for one panel.
  list.on(kSmallCaches).add_known_factors(factors, {450, 450, 160 / Index{sizeof(T)}});
  list.add_subnormal_pivots();
  list.add_zero_rows_and_columns();
  add_invalid_arguments<T>(list, {list.kernel.name,
                                  {"uplo", "diag", "n", "nrhs", "a", "lda", "b", "ldb"},
                                  call_substitution<T, Forward>});
}

}  // namespace

void add_forward_cases(Depth depth, std::vector<Case>& cases) {
  add_direction<float, true>({kForward<float>, depth, cases});
  add_direction<double, true>({kForward<double>, depth, cases});
}

void add_back_cases(Depth depth, std::vector<Case>& cases) {
  add_direction<float, false>({kBack<float>, depth, cases});
  add_direction<double, false>({kBack<double>, depth, cases});
}

}  // namespace hotloop
