// Cholesky factorization, after PolyBench: A = L L^T, or U^T U.
//
// Overwrites one triangle of a column-major matrix, and never touches the other.
// Returns the first column whose pivot is not positive or is NaN, or 0.
// n^3/3 + n^2/2 + n/6 flops; the triangle is read and written once.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The ways through the tuned variants. plan.hpp chooses one.
enum class CholeskyPath { tiny, one_band, bands, bands_on_team, panels, panels_on_team, unblocked };
inline constexpr const char* kCholeskyPaths[]{
    "cholesky: tiny",   "cholesky: one band",       "cholesky: bands",    "cholesky: bands on team",
    "cholesky: panels", "cholesky: panels on team", "cholesky: unblocked"};

template <class Variant, class T>
Index cholesky(Triangle triangle, const Matrix<T>& a);

}  // namespace hotloop::kernels
