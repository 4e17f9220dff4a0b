#include "validate/ratios.hpp"

#include <fmt/format.h>

#include <array>

#include "validate/norm_estimate.hpp"

namespace hotloop {
namespace {

// Beyond this order, sound solvers come near the limit of LAPACK's ratios that have no n in them.
constexpr Index kLargestForLapack = 500;
// A wrong row is a small part of each long column: in f32, the 1-norm misses it from n = 1000 on.
constexpr Index kMostRowsByColumnsAlone = 64;

template <Real T>
Operator<T> transpose(Operator<T> a) {
  a.transposed = !a.transposed;
  return a;
}

// Double has over twice the digits and range of float, and unlike Wide it has vector instructions.
template <Real T>
using Sum = std::conditional_t<std::same_as<T, float>, double, Wide>;

// Adds what some rows of `Count` columns, from column j on, give to y = A x or to y = |A| x.
template <int Count, bool Magnitudes, Real T>
void add_block(const Operator<T>& a, Index j, Index begin, Index end, const Sum<T>* x, Sum<T>* y) {
  const auto entry = [&](Index i, int k) -> Sum<T> {
    return Magnitudes ? std::abs(a.stored(i, j + k)) : a.stored(i, j + k);
  };
  std::array<Sum<T>, Count> held{};
  if (a.transposed) {
    for (Index i = begin; i < end; ++i) {
      for (int k = 0; k < Count; ++k) held[k] += entry(i, k) * x[i];
    }
    for (int k = 0; k < Count; ++k) y[j + k] += held[k];
  } else {
    std::copy_n(x + j, Count, held.begin());
    for (Index i = begin; i < end; ++i) {
      Sum<T> sum = y[i];
      for (int k = 0; k < Count; ++k) sum += entry(i, k) * held[k];
      y[i] = sum;
    }
  }
}

// A x, or |A| x. Several columns at a time, because Wide is slow to load and store.
template <bool Magnitudes = false, Real T>
WideVector times(const Operator<T>& a, const WideVector& wide_x) {
  constexpr int kBlock = 5;  // what the x87 stack holds
  const Index rows = a.stored.rows;
  const Index cols = a.stored.cols;
  const std::vector<Sum<T>> x(wide_x.begin(), wide_x.end());
  std::vector<Sum<T>> y(a.transposed ? cols : rows);
  const Index skipped = a.unit_diagonal ? 1 : 0;
  const auto begin = [&](Index j) { return a.part == Operator<T>::lower ? j + skipped : 0; };
  const auto end = [&](Index j) {
    return a.part == Operator<T>::upper ? std::min(j + 1 - skipped, rows) : rows;
  };
  Index j = 0;
  for (; j + kBlock <= cols; j += kBlock) {
    const Index last = j + kBlock - 1;
    add_block<kBlock, Magnitudes>(a, j, begin(last), end(j), x.data(), y.data());
    for (Index k = j; k <= last && a.part != Operator<T>::full; ++k) {
      const bool is_lower = a.part == Operator<T>::lower;
      add_block<1, Magnitudes>(a, k, is_lower ? begin(k) : end(j), is_lower ? begin(last) : end(k),
                               x.data(), y.data());
    }
  }
  for (; j < cols; ++j) add_block<1, Magnitudes>(a, j, begin(j), end(j), x.data(), y.data());
  for (Index i = 0; i < std::min(rows, cols) && a.unit_diagonal; ++i) y[i] += x[i];
  return {y.begin(), y.end()};
}

WideVector minus(WideVector x, const WideVector& y) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] -= y[i];
  return x;
}

Wide norm_inf(const WideVector& x) {
  Wide largest = 0;
  for (const Wide value : x) largest = worse(largest, std::abs(value));
  return largest;
}

template <class T>
WideVector column(ConstView<T> a, Index j) {
  if (a.rows == 0) return {};
  return {a.data + j * a.ld, a.data + j * a.ld + a.rows};
}

// An exact result passes even where the scale is zero.
template <Real T>
Wide in_roundoffs(Wide error, Wide scale) {
  return error == 0 ? 0 : error / scale / kUnitRoundoff<T>;
}

// The worst of `ratio(j)` over the columns of x.
template <Real T, class Ratio>
double worst_column(ConstView<T> x, const Ratio& ratio) {
  Wide worst = 0;
  for (Index j = 0; j < x.cols; ++j) worst = worse(worst, ratio(j));
  return static_cast<double>(worst);
}

// In the 1-norm of `a`, which may be transposed.
template <Real T>
Measure factorization_ratio(const char* what, const Operator<T>& a, const LinearMap& product,
                            const LinearMap& transposed_product) {
  const Wide error = norm1_of_map(
      a.transposed ? a.stored.rows : a.stored.cols,
      [&](const WideVector& x) { return minus(product(x), times(a, x)); },
      [&](const WideVector& x) { return minus(transposed_product(x), times(transpose(a), x)); });
  const Wide scale = static_cast<Wide>(a.stored.cols) * Ratios<T>::norm1(a);
  return {what, static_cast<double>(in_roundoffs<T>(error, scale)), kLapackLimit};
}

template <Real T>
Measure check_pivoting(ConstView<T> factors, const std::int32_t* pivots) {
  // A multiplier may come from a rounded reciprocal, which is subnormal for the largest pivots.
  const double largest_multiplier = 1 + 8 * kUnitRoundoff<T>;
  for (Index j = 0; j < std::min(factors.rows, factors.cols); ++j) {
    for (Index i = j + 1; i < factors.rows; ++i) {
      if (std::abs(factors(i, j)) > largest_multiplier) {
        return Measure::violation(fmt::format("pivot {} is not its column's largest", j + 1));
      }
    }
  }
  return expect_pivots_in_range(pivots, factors.rows, factors.cols);
}

}  // namespace

template <Real T>
Wide Ratios<T>::norm1(const Operator<T>& a) {
  const WideVector ones(a.transposed ? a.stored.cols : a.stored.rows, 1);
  return norm_inf(times<true>(transpose(a), ones));
}

template <Real T>
Measure Ratios<T>::cholesky(ConstView<T> a, Triangle triangle, ConstView<T> factor) {
  for (Index j = 0; j < a.cols; ++j) {
    if (factor(j, j) <= 0) return Measure::violation("the factor's diagonal is not positive");
  }
  const auto l = Operator<T>::triangular(factor, triangle, true);
  const auto product = [&](const WideVector& x) { return times(l, times(transpose(l), x)); };
  return factorization_ratio<T>("the Cholesky ratio", {a}, product, product);
}

template <Real T>
Measure Ratios<T>::lu(ConstView<T> a, ConstView<T> factors, const std::int32_t* pivots) {
  const Index steps = std::min(a.rows, a.cols);
  if (pivots != nullptr) {
    Measure pivoting = check_pivoting(factors, pivots);
    if (!pivoting.passed()) return pivoting;
  }
  const Index swaps = pivots != nullptr ? steps : 0;
  const Operator<T> l{{factors.data, a.rows, steps, factors.ld}, Operator<T>::lower, true};
  const Operator<T> u{{factors.data, steps, a.cols, factors.ld}, Operator<T>::upper};
  const auto product = [&](const WideVector& x) {
    WideVector y = times(l, times(u, x));
    for (Index i = swaps - 1; i >= 0; --i) std::swap(y[i], y[pivots[i] - 1]);
    return y;
  };
  const auto transposed = [&](WideVector x) {
    for (Index i = 0; i < swaps; ++i) std::swap(x[i], x[pivots[i] - 1]);
    return times(transpose(u), times(transpose(l), x));
  };
  Measure worst = factorization_ratio<T>("the LU ratio", {a}, product, transposed);
  if (a.rows > kMostRowsByColumnsAlone && worst.passed()) {
    worst.keep_worst(
        factorization_ratio("the LU ratio by rows", transpose<T>({a}), transposed, product));
  }
  return worst;
}

template <Real T>
Measure Ratios<T>::hpl(const Operator<T>& a, ConstView<T> x, ConstView<T> b) {
  const Wide norm = norm1(transpose(a));
  const auto ratio = [&](Index j) {
    const Wide residual = norm_inf(minus(column(b, j), times(a, column(x, j))));
    const Wide scale = norm * norm_inf(column(x, j)) + norm_inf(column(b, j));
    return in_roundoffs<T>(residual, static_cast<Wide>(x.rows) * scale);
  };
  return {"HPL's residual ratio", worst_column(x, ratio), kHplLimit};
}

template <Real T>
Measure Ratios<T>::solve(const Operator<T>& a, ConstView<T> x, ConstView<T> b) {
  if (x.rows > kLargestForLapack) return hpl(a, x, b);
  const Wide norm = norm1(a);
  const auto ratio = [&](Index j) {
    const Wide residual = hotloop::norm1(minus(column(b, j), times(a, column(x, j))));
    return in_roundoffs<T>(residual, norm * hotloop::norm1(column(x, j)));
  };
  return {"the solve ratio", worst_column(x, ratio), kLapackLimit};
}

template <Real T>
Matrix<T> Ratios<T>::back_substitute(ConstView<T> u, ConstView<T> c) {
  Matrix<T> x(c.rows, c.cols);
  for (Index rhs = 0; rhs < c.cols; ++rhs) {
    WideVector rest = column(c, rhs);
    for (Index j = c.rows - 1; j >= 0; --j) {
      const Wide unknown = rest[j] / u(j, j);
      for (Index i = 0; i < j; ++i) rest[i] -= u(i, j) * unknown;
      x(j, rhs) = static_cast<T>(unknown);
    }
  }
  return x;
}

template <Real T>
Measure Ratios<T>::elimination(ConstView<T> a, ConstView<T> b, ConstView<T> u, ConstView<T> c) {
  const Matrix<T> x = back_substitute(u, c);
  return hpl({a}, x.view(), b);
}

template <Real T>
Measure Ratios<T>::entries(const char* name, ConstView<T> computed, ConstView<double> expected,
                           std::optional<Triangle> triangle) {
  Index row = 0;
  Index col = 0;
  double worst = 0;
  for (Index j = 0; j < expected.cols; ++j) {
    for (Index i = 0; i < expected.rows; ++i) {
      if (triangle && !in_triangle(*triangle, i, j)) continue;
      const double error = std::abs(computed(i, j) - expected(i, j));
      if (error <= worst * std::abs(expected(i, j)) || std::isnan(worst)) continue;
      worst = error / std::abs(expected(i, j));
      row = i;
      col = j;
    }
  }
  if (worst == 0) return {};
  const double growth = std::sqrt(static_cast<double>(expected.rows)) + 4;
  return {fmt::format("{}({}, {}) is {} instead of {}, and the entrywise ratio", name, row + 1,
                      col + 1, computed(row, col), static_cast<T>(expected(row, col))),
          worst / growth / kUnitRoundoff<T>, kEntrywiseLimit};
}

template <Real T>
Measure Ratios<T>::forward_error(ConstView<T> x, ConstView<double> exact, double condition) {
  // LAPACK set its limit for n up to 50, and a sum's rounding error grows as sqrt(n).
  const double growth =
      x.rows > kLargestForLapack ? std::sqrt(static_cast<double>(x.rows) / 50) : 1;
  const auto ratio = [&](Index j) {
    const Wide error = norm_inf(minus(column(x, j), column(exact, j)));
    return in_roundoffs<T>(error, norm_inf(column(exact, j)) * condition * growth);
  };
  return {"the distance from Eigen's solution", worst_column(x, ratio), kLapackLimit};
}

template struct Ratios<float>;
template struct Ratios<double>;

}  // namespace hotloop
