#include "drivers/solve/accuracy.hpp"

#include <array>
#include <cmath>

#include "validate/norm_estimate.hpp"
#include "validate/random.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::infinity();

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

// A^-1 (b - A x) / size: what a step of iterative refinement would add to x.
template <Real T>
WideVector correction(const Matrix<T>& a, const Factors<T>& factors, const WideVector& x,
                      WideVector b, Wide size) {
  WideVector residual = along_rows(a, x, std::move(b), std::minus());
  for (Wide& value : residual) value /= size;
  return solve(factors, Transpose::no, residual, half_exponent<T>(residual));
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
    const WideVector change = correction(a, factors, error, WideVector(a.rows), size);
    for (Index i = 0; i < a.rows; ++i) error[i] += change[i] * size;
    share = norm_inf(error) / size;
  }
  return share;
}

// How much rounding A and b changes each equation, over |x|. The roundings add up as random ones
// do.
template <Real T>
WideVector rounding_noise(const Matrix<T>& a, const WideVector& x, WideVector b, Wide size) {
  for (Wide& value : b) {
    if (value != 0)
      value = std::pow(std::max<Wide>(std::abs(value), std::numeric_limits<T>::min()), 2);
  }
  WideVector noise =
      along_rows(a, x, std::move(b), [](Wide sum, Wide term) { return sum + term * term; });
  for (Wide& value : noise) value = std::sqrt(value) / size;
  return noise;
}

}  // namespace

template <Real T>
double estimate_error(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& x,
                      const Factors<T>& factors) {
  for (Index i = 0; i < a.rows; ++i) {
    if (!std::isfinite(factors.entries(i, i))) return kUnknown;
  }
  // Each is the largest over the right-hand sides, so that the costly steps are taken once.
  Wide refinement = 0;
  WideVector noise(a.rows);
  WideVector shape(a.rows);
  for (Index j = 0; j < x.cols; ++j) {
    const WideVector unknowns = column(x, j);
    const Wide size = norm_inf(unknowns);
    if (size == 0 && norm_inf(column(b, j)) == 0) continue;
    if (!std::isnormal(size)) return kUnknown;
    refinement = worse(refinement, norm_inf(correction(a, factors, unknowns, column(b, j), size)));
    const WideVector own = rounding_noise(a, unknowns, column(b, j), size);
    for (Index i = 0; i < a.rows; ++i) {
      noise[i] = std::max(noise[i], own[i]);
      shape[i] = std::max(shape[i], std::abs(unknowns[i]) / size);
    }
  }
  const Wide share = contraction(a, factors, shape);
  if (!(share < 0.5)) return kUnknown;
  return static_cast<double>((refinement + kUnitRoundoff<T> * amplified(factors, noise)) /
                             (1 - share));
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
