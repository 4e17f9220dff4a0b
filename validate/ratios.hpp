// The accuracy tests of LAPACK and HPL, with residuals in extended precision.
// u is the unit roundoff and r = b - A x. Each takes O(n^2) time once n exceeds 64.
#pragma once

#include <optional>

#include "validate/array.hpp"
#include "validate/measure.hpp"

namespace hotloop {

inline constexpr double kLapackLimit = 30;
inline constexpr double kHplLimit = 16;
inline constexpr double kEntrywiseLimit = 10;

// The matrix that some entries of an array stand for.
template <Real T>
struct Operator {
  enum Part { full, lower, upper };

  ConstView<T> stored;
  Part part = full;
  bool unit_diagonal = false;
  bool transposed = false;

  // The matrix of a substitution, given the triangle that stores it.
  static Operator triangular(ConstView<T> a, Triangle triangle, bool forward, bool unit = false) {
    const bool is_lower = triangle == Triangle::lower;
    return {a, is_lower ? lower : upper, unit, is_lower != forward};
  }
};

template <Real T>
struct Ratios {
  // |L L^T - A|_1 / (n |A|_1 u), where both triangles of `a` are filled.
  static Measure cholesky(ConstView<T> a, Triangle triangle, ConstView<T> factor);

  // |P L U - A|_1 / (n |A|_1 u), and above 64 rows the same in the infinity norm. With `pivots`, no
  // multiplier may exceed 1 either.
  static Measure lu(ConstView<T> a, ConstView<T> factors, const std::int32_t* pivots);

  // HPL's |r|_inf / (u n (|A|_inf |x|_inf + |b|_inf)), for the worst right-hand side.
  static Measure hpl(const Operator<T>& a, ConstView<T> x, ConstView<T> b);

  // LAPACK's |r|_1 / (|A|_1 |x|_1 u). That grows with n, so above n = 500 it is HPL's.
  static Measure solve(const Operator<T>& a, ConstView<T> x, ConstView<T> b);

  // HPL's ratio for the x that back substitution gives, after elimination has made U and c.
  static Measure elimination(ConstView<T> a, ConstView<T> b, ConstView<T> u, ConstView<T> c);

  // That x, computed in extended precision.
  static Matrix<T> back_substitute(ConstView<T> u, ConstView<T> c);

  // The worst |computed - expected| / (|expected| (sqrt(n) + 4) u) of any entry, with n the rows.
  // Only for a Problem's known entries: n roundings add up as sqrt(n), and its own as about 4.
  static Measure entries(const char* name, ConstView<T> computed, ConstView<double> expected,
                         std::optional<Triangle> triangle = {});

  // |x - exact|_inf / (|exact|_inf condition u), and over sqrt(n / 50) above n = 500.
  static Measure forward_error(ConstView<T> x, ConstView<double> exact, double condition);

  static long double norm1(const Operator<T>& a);
};

}  // namespace hotloop
