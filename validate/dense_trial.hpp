// A dense kernel's calls on one problem, and everything that can be checked after them.
#pragma once

#include "validate/cases.hpp"
#include "validate/problem.hpp"

namespace hotloop {

enum class DenseKernel { cholesky, lu, gaussian, forward_substitution, back_substitution };

const char* name_of(DenseKernel kernel);

// A factorization is followed by the solves that use it. Cholesky and the substitutions run on both
// triangles; the problem's matrix is lower triangular going forward, and upper going back.
template <Real T>
struct DenseTrial {
  DenseKernel kernel;
  Problem<T> problem;
  Index breakdown = 0;  // the column that the kernel must report
  bool unit_diagonal = false;
  std::vector<Layout> layouts = usual_layouts(problem.a.rows);

  void operator()(Examination& examination) const;
};

template <Real T>
Case dense_case(DenseKernel kernel, const std::string& name, std::function<Trial()> prepare) {
  return {name_of(kernel), kPrecisionName<T>, name, std::move(prepare)};
}

}  // namespace hotloop
