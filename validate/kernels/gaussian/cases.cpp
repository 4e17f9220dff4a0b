#include "validate/argument_cases.hpp"
#include "validate/kernels/gaussian/calls.hpp"

namespace hotloop {
namespace {

template <Real T>
Index call_gaussian(const Routines<T>& routines, const Arguments<T>& x) {
  return offered(routines.gaussian)(x.n, x.nrhs, x.a, x.lda, x.b, x.ldb);
}

template <Real T>
void add_gaussian_cases_in(Depth depth, std::vector<Case>& cases) {
  const DenseCases<T> list{kGaussian<T>, depth, cases};
  list.add_lapack_families(Need::positive_definite);
  list.add_known_factors(Factors::lu);
  for (const Shape shape : oracle_shapes(depth)) {
    list.add_family(Need::anything, {"dominant", Family::dominant}, shape);
  }
  list.add_subnormal_pivots();
  list.add_zero_rows_and_columns();
  add_invalid_arguments<T>(list,
                           {"gaussian", {"n", "nrhs", "a", "lda", "b", "ldb"}, call_gaussian<T>});
}

}  // namespace

void add_gaussian_cases(Depth depth, std::vector<Case>& cases) {
  add_gaussian_cases_in<float>(depth, cases);
  add_gaussian_cases_in<double>(depth, cases);
}

}  // namespace hotloop
