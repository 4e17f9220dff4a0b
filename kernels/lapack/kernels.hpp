// The C interface, by type.
#pragma once

#include <hotloop/hotloop.h>

namespace hotloop::lapack {

template <class T>
struct Kernels;

template <>
struct Kernels<float> {
  static constexpr auto cholesky = hotloop_cholesky_f32;
  static constexpr auto cholesky_solve = hotloop_cholesky_solve_f32;
  static constexpr auto lu = hotloop_lu_f32;
  static constexpr auto lu_solve = hotloop_lu_solve_f32;
  static constexpr auto forward = hotloop_forward_substitution_f32;
  static constexpr auto back = hotloop_back_substitution_f32;
};

template <>
struct Kernels<double> {
  static constexpr auto cholesky = hotloop_cholesky_f64;
  static constexpr auto cholesky_solve = hotloop_cholesky_solve_f64;
  static constexpr auto lu = hotloop_lu_f64;
  static constexpr auto lu_solve = hotloop_lu_solve_f64;
  static constexpr auto forward = hotloop_forward_substitution_f64;
  static constexpr auto back = hotloop_back_substitution_f64;
};

}  // namespace hotloop::lapack
