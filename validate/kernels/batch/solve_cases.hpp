#pragma once

#include "validate/dense_cases.hpp"
#include "validate/problem.hpp"

namespace hotloop {

// The cases of cholesky_solve_batch, or of lu_solve_batch.
template <Real T>
void add_batch_solves(const DenseCases<T>& list, Factors kind);

}  // namespace hotloop
