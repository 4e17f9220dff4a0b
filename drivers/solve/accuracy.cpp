#include "drivers/solve/accuracy.hpp"

#include <array>
#include <cmath>

#include "validate/norm_estimate.hpp"
#include "validate/random.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::infinity();
constexpr Wide kMostShare = 0.5;  // of an error, that a step of refinement may leave

Wide norm_inf(const WideVector& x) {
  Wide largest = 0;
  for (const Wide value : x) largest = worse(largest, std::abs(value));
  return largest;
}

template <Real T>
WideVector column(const Matrix<T>& a, Index j) {
  return {&a(0, j), &a(0, j) + a.rows};
}

// Half of the middle exponent. Dividing by that power of two keeps a vector of the size of A's
// entries, and its image under the inverse, within T's range.
template <Real T>
int half_exponent(const WideVector& values) {
  constexpr int kLimit = std::numeric_limits<T>::max_exponent;
  int least = kLimit;
  int most = -kLimit;
  for (const Wide value : values) {
    if (!std::isnormal(value)) continue;
    const int exponent = std::clamp(std::ilogb(value), -kLimit, kLimit);
    least = std::min(least, exponent);
    most = std::max(most, exponent);
  }
  return std::max((least + most) / 4, most + 8 - kLimit);
}

// The inverse as the factors know it, computed on v 2^-shift.
template <Real T>
WideVector solve(const Factors<T>& factors, Transpose transpose, WideVector v, int shift) {
  const Wide scale = std::ldexp(Wide{1}, shift);
  auto x = Matrix<T>::generate(std::ssize(v), 1, [&](Index i, Index) { return v[i] / scale; });
  factors.solve(transpose, x);
  for (Index i = 0; i < x.rows; ++i) v[i] = x(i, 0) * scale;
  return v;
}

// | |A^-1| w |_inf, which is the 1-norm of diag(w) A^-T.
template <Real T>
Wide amplified(const Factors<T>& factors, const WideVector& w) {
  const auto weighted = [&](WideVector v) {
    for (std::size_t i = 0; i < v.size(); ++i) v[i] = w[i] == 0 ? 0 : v[i] * w[i];
    return v;
  };
  const int shift = half_exponent<T>(w);
  return norm1_of_map(
      std::ssize(w),
      [&](const WideVector& v) { return weighted(solve(factors, Transpose::yes, v, -shift)); },
      [&](const WideVector& v) { return solve(factors, Transpose::no, weighted(v), shift); });
}

// Calls add(sum, a_ij x_j) along each row. Several columns at a time, as Wide is slow to store.
template <Real T, class Add>
WideVector along_rows(const Matrix<T>& a, const WideVector& x, WideVector sums, const Add& add) {
  constexpr Index kBlock = 4;
  Index j = 0;
  for (; j + kBlock <= a.cols; j += kBlock) {
    const std::array held{x[j], x[j + 1], x[j + 2], x[j + 3]};
    for (Index i = 0; i < a.rows; ++i) {
      Wide sum = sums[i];
      for (Index k = 0; k < kBlock; ++k) sum = add(sum, a(i, j + k) * held[k]);
      sums[i] = sum;
    }
  }
  for (; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i) sums[i] = add(sums[i], a(i, j) * x[j]);
  }
  return sums;
}

// (b - A x) / size
template <Real T>
WideVector residual(const Matrix<T>& a, const WideVector& x, WideVector b, Wide size) {
  WideVector r = along_rows(a, x, std::move(b), std::minus());
  for (Wide& value : r) value /= size;
  return r;
}

// The share of an error that a step of refinement leaves. It is 1 along a singular matrix's null
// vector, whatever the residual, and near 0 if the factors are close enough to A to tell of A^-1.
template <Real T>
Wide contraction(const Matrix<T>& a, const Factors<T>& factors, WideVector error) {
  constexpr int kSteps = 3;
  Random random(1);
  for (Wide& value : error) value *= random.uniform(-1, 1);
  Wide share = 0;
  for (int step = 0; step < kSteps; ++step) {
    const Wide size = norm_inf(error);
    if (size < std::sqrt(kUnitRoundoff<T>)) return 0;
    const WideVector r = residual(a, error, WideVector(a.rows), size);
    const WideVector change = solve(factors, Transpose::no, r, half_exponent<T>(r));
    for (Index i = 0; i < a.rows; ++i) error[i] += change[i] * size;
    share = norm_inf(error) / size;
  }
  return share;
}

// Whether a load on every equation finds a null vector. One that lies where x is zero, as in a part
// of a structure that is neither held nor loaded, leaves no trace in x's own error.
template <Real T>
bool has_null_vector(const Matrix<T>& a, const Factors<T>& factors) {
  const auto largest = [](Wide most, Wide term) { return std::max(most, std::abs(term)); };
  WideVector load = along_rows(a, WideVector(a.cols, 1), WideVector(a.rows), largest);
  Random random(2);
  for (Wide& value : load) value *= random.uniform(-1, 1);
  WideVector response = solve(factors, Transpose::no, load, half_exponent<T>(load));
  const Wide size = norm_inf(response);
  for (Wide& value : response) value /= size;
  return std::isnormal(size) && contraction(a, factors, response) >= kMostShare;
}

// How much rounding A and b changes each equation, in roundoffs. The roundings add up as random
// ones do.
template <Real T>
WideVector rounding_noise(const Matrix<T>& a, const WideVector& x, WideVector b) {
  for (Wide& value : b) value *= value;
  WideVector noise =
      along_rows(a, x, std::move(b), [](Wide sum, Wide term) { return sum + term * term; });
  for (Wide& value : noise) value = std::sqrt(value);
  return noise;
}

}  // namespace

template <Real T>
double estimate_error(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& x,
                      const Factors<T>& factors) {
  for (Index i = 0; i < a.rows; ++i) {
    if (!std::isfinite(factors.entries(i, i))) return kUnknown;
  }
  // What a step of iterative refinement would add to each x, over its size and a scale.
  Matrix<T> steps(x.rows, x.cols);
  WideVector scales(x.cols);
  // The largest over the right-hand sides, so that the costly parts are done once.
  WideVector x_shape(x.rows);
  WideVector b_shape(x.rows);
  for (Index j = 0; j < x.cols; ++j) {
    const Wide size = norm_inf(column(x, j));
    if (size == 0 && norm_inf(column(b, j)) == 0) continue;
    if (!std::isnormal(size)) return kUnknown;
    const WideVector r = residual(a, column(x, j), column(b, j), size);
    scales[j] = std::ldexp(Wide{1}, half_exponent<T>(r));
    for (Index i = 0; i < x.rows; ++i) {
      steps(i, j) = static_cast<T>(r[i] / scales[j]);
      x_shape[i] = std::max(x_shape[i], std::abs(x(i, j)) / size);
      // A subnormal number is rounded as coarsely as the smallest normal one.
      const T entry = b(i, j) == 0 ? 0 : std::max(std::abs(b(i, j)), std::numeric_limits<T>::min());
      b_shape[i] = std::max(b_shape[i], entry / size);
    }
  }
  const Wide share = contraction(a, factors, x_shape);
  const bool has_zeros = std::ranges::min(x_shape) < std::sqrt(kUnitRoundoff<T>);
  if (!(share < kMostShare) || (has_zeros && has_null_vector(a, factors))) return kUnknown;
  factors.solve(Transpose::no, steps);
  Wide error = 0;
  for (Index j = 0; j < x.cols; ++j) error = worse(error, norm_inf(column(steps, j)) * scales[j]);
  error += kUnitRoundoff<T> * amplified(factors, rounding_noise(a, x_shape, b_shape));
  return static_cast<double>(error / (1 - share));
}

template <Real T>
bool depends_on_underflow(const Matrix<T>& x, const Factors<T>& factors) {
  const Wide reach =
      amplified(factors, WideVector(x.rows, 1)) * std::numeric_limits<T>::denorm_min();
  for (Index j = 0; j < x.cols; ++j) {
    const WideVector unknowns = column(x, j);
    const Wide change = reach * (1 + norm1(unknowns));
    const auto is_safe = [&](Wide value) { return change <= kUnitRoundoff<T> * std::abs(value); };
    if (!std::ranges::all_of(unknowns, is_safe)) return true;
  }
  return false;
}

template <Real T>
double estimate_condition(const Matrix<T>& a, const Factors<T>& factors) {
  const Wide norm = Ratios<T>::norm1({a.view()});
  // Scaled so that the inverse of a tiny matrix does not overflow.
  const int shift = std::isnormal(norm) ? std::max(-std::ilogb(norm), 0) : 0;
  const auto inverse = [&](Transpose transpose) {
    return [&, transpose](const WideVector& v) { return solve(factors, transpose, v, shift); };
  };
  return static_cast<double>(norm *
                             norm1_of_map(a.cols, inverse(Transpose::no), inverse(Transpose::yes)));
}

template double estimate_error(const Matrix<float>&, const Matrix<float>&, const Matrix<float>&,
                               const Factors<float>&);
template double estimate_error(const Matrix<double>&, const Matrix<double>&, const Matrix<double>&,
                               const Factors<double>&);
template bool depends_on_underflow(const Matrix<float>&, const Factors<float>&);
template bool depends_on_underflow(const Matrix<double>&, const Factors<double>&);
template double estimate_condition(const Matrix<float>&, const Factors<float>&);
template double estimate_condition(const Matrix<double>&, const Factors<double>&);

}  // namespace hotloop
