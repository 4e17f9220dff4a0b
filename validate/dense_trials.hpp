// One call of a dense kernel on guarded arrays, and everything that can be checked after it.
#pragma once

#include "validate/families.hpp"
#include "validate/implementation.hpp"
#include "validate/measure.hpp"

namespace hotloop {

template <Real T>
struct DenseTrial {
  Problem<T> problem;
  Index padding = 0;
  Index breakdown = 0;  // the column that the kernel must report

  [[nodiscard]] Measure cholesky(const Routines<T>& routines, Triangle triangle) const;
  [[nodiscard]] Measure lu(const Routines<T>& routines) const;
  [[nodiscard]] Measure gaussian(const Routines<T>& routines) const;
  // The problem's matrix is lower triangular going forward, and upper going back.
  [[nodiscard]] Measure substitution(const Routines<T>& routines, bool forward, Triangle stored,
                                     bool unit) const;
};

}  // namespace hotloop
