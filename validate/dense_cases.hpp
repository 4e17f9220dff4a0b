// The kinds of case that dense kernels have in common. Each kernel's cases.cpp picks its own.
#pragma once

#include "validate/dense_calls.hpp"
#include "validate/families.hpp"
#include "validate/made_up_machine.hpp"
#include "validate/shapes.hpp"

namespace hotloop {

template <Real T>
struct DenseCases {
  DenseKernel<T> kernel;
  Depth depth;
  std::vector<Case>& cases;
  const MadeUpMachine* machine = nullptr;

  [[nodiscard]] DenseCases on(const MadeUpMachine& made_up) const {
    return {kernel, depth, cases, &made_up};
  }
  [[nodiscard]] DenseCases at(Place place) const {
    return place.in_panels ? on(kSmallCaches) : *this;
  }

  void add(const std::string& name, std::function<PreparedCase()> prepare) const;

  // Solved by Eigen.
  void add_family(Need need, const Family& family, Shape shape, Sides sides = Sides::random) const;
  void add_lapack_families(Need need) const;

  // Multiplied together from chosen factors: one shape; or every edge, then odd conditions.
  void add_known_factors(Factors factors, Shape shape) const;
  void add_known_factors(Factors factors) const;

  void add_subnormal_pivots() const;

  // The kernel must report `column` on the matrix that `make` gives.
  void add_breakdown(const std::string& name, Index column,
                     const std::function<Matrix<T>()>& make) const;
  // At each of breakdown_places(), on a positive definite matrix after `spoil(a, column - 1)`.
  void add_breakdowns(const std::string& name, void (*spoil)(Matrix<T>&, Index),
                      Index first_column = 1) const;
  void add_zero_rows_and_columns() const;
};

}  // namespace hotloop
