// Gaussian elimination without pivoting, after Rodinia's ForwardSub: A = L U and B = L^-1 B.
//
// Overwrites a column-major A with U and with the multipliers below it, and B with L^-1 B.
// Returns the first column whose pivot is exactly zero, or 0.
// LU's flops, and n^2 - n per right-hand side; A and B are read and written once.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index gaussian(const Matrix<T>& a, const Matrix<T>& b);

// The reference variant on Rodinia's own row-major arrays.
template <class T>
Index gaussian_rodinia(Index n, T* a, T* multipliers, T* b);

}  // namespace hotloop::kernels
