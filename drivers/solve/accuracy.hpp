// How far a computed x is from the solution. A small residual alone does not tell.
#pragma once

#include "drivers/solve/factors.hpp"

namespace hotloop {

// From here on, not even the first digit is sure.
inline constexpr double kErrorLimit = 0.1;

// Estimates |x - solution|_inf / |x|_inf, for the worst right-hand side. It counts the rounding of
// A and b to T too. Scaling the equations does not change it. Infinite or NaN if nothing is known.
template <Real T>
double estimate_error(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& x,
                      const Factors<T>& factors);

// Whether any entry of x would notice changes to A and b that are too small for T to hold.
template <Real T>
bool depends_on_underflow(const Matrix<T>& x, const Factors<T>& factors);

// An estimate, in the 1-norm.
template <Real T>
double estimate_condition(const Matrix<T>& a, const Factors<T>& factors);

}  // namespace hotloop
