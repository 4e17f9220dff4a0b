#include "validate/problem.hpp"

#include <Eigen/LU>

#include "validate/eigen_conversion.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

// Of either sign, and from `size` / 2 to `size`.
Dense sizeable_entries(Index rows, Index cols, double size, Random& random) {
  Dense a(rows, cols);
  for (double& entry : a.reshaped()) {
    const double drawn = random.uniform(-0.5, 0.5);
    entry = size * (drawn + std::copysign(0.5, drawn));
  }
  return a;
}

// What is below the diagonal has a 2-norm of about 0.3, whatever the size.
Dense unit_lower(Index rows, Index cols, Random& random) {
  const double size = 0.25 / std::sqrt(static_cast<double>(std::max<Index>(cols, 1)));
  return sizeable_entries(rows, cols, size, random).triangularView<Eigen::UnitLower>();
}

Eigen::VectorXd diagonal_entries(Index count, bool positive, Random& random) {
  Eigen::VectorXd diagonal(count);
  for (double& entry : diagonal) {
    entry = random.uniform(1, 1.25) * (positive || random.below(2) == 0 ? 1 : -1);
  }
  return diagonal;
}

Eigen::VectorXd powers_of_two(Index count, int largest_exponent, Random& random) {
  Eigen::VectorXd powers(count);
  for (double& power : powers) {
    power = std::ldexp(1, random.below(2 * largest_exponent + 1) - largest_exponent);
  }
  return powers;
}

// Undoes the swaps of random pivots. No multiplier is near 1, so pivoting must find them again.
std::vector<std::int32_t> shuffle_rows(Dense& a, Random& random) {
  std::vector<std::int32_t> pivots(std::min(a.rows(), a.cols()));
  for (Index j = std::ssize(pivots) - 1; j >= 0; --j) {
    pivots[j] = static_cast<std::int32_t>(j + 1 + random.below(a.rows() - j));
    a.row(j).swap(a.row(pivots[j] - 1));
  }
  return pivots;
}

}  // namespace

template <Real T>
Problem<T> solved_problem(const Matrix<double>& unscaled, int exponent, Index nrhs, Random& random,
                          Sides sides) {
  const Index n = unscaled.rows;
  Problem<T> problem;
  problem.a = from_eigen<T>(to_eigen(unscaled), exponent);
  problem.direct = problem.transposed = {Matrix<T>(n, nrhs), Matrix<double>(n, nrhs)};
  if (n != unscaled.cols || n == 0 || nrhs == 0) return problem;

  // Eigen gets the rounded system, scaled back exactly into the middle of its range.
  const double unscale = std::ldexp(1, -exponent);
  const Dense a = to_eigen(problem.a) * unscale;
  const Eigen::PartialPivLU<Dense> oracle(a);
  problem.condition = 1 / oracle.rcond();

  const Dense chosen = to_eigen(random_matrix<double>(n, nrhs, random));
  Dense units = Dense::Identity(n, nrhs);
  units.col(nrhs - 1).setZero();
  const auto rounded = [&](const Dense& b) {
    return from_eigen<T>(sides == Sides::random ? b : units, exponent);
  };
  problem.direct.b = rounded(a * chosen);
  problem.direct.x = from_eigen<double>(oracle.solve(Dense(to_eigen(problem.direct.b) * unscale)));
  problem.transposed.b = rounded(a.transpose() * chosen);
  const Dense x = oracle.transpose().solve(Dense(to_eigen(problem.transposed.b) * unscale));
  problem.transposed.x = from_eigen<double>(x);
  return problem;
}

template <Real T>
Problem<T> known_problem(Factors kind, Index rows, Index cols, Index nrhs, bool graded,
                         Random& random) {
  const Index steps = std::min(rows, cols);
  const bool unit = kind == Factors::unit_lower || kind == Factors::unit_upper;
  const int spread = std::same_as<T, float> ? 16 : 120;
  const Eigen::VectorXd scales = powers_of_two(cols, graded && !unit ? spread : 0, random);
  const Eigen::VectorXd diagonal = diagonal_entries(steps, kind == Factors::cholesky, random);
  Dense lower = unit_lower(rows, steps, random);

  Problem<T> problem;
  Dense a;
  if (kind == Factors::cholesky) {
    lower = scales.asDiagonal() * lower * diagonal.asDiagonal();
    a = lower.triangularView<Eigen::Lower>() * Dense(lower.transpose());
    a = Dense(a.selfadjointView<Eigen::Lower>());
    problem.factors = from_eigen<double>(lower.selfadjointView<Eigen::Lower>());
  } else if (kind == Factors::pivoted_lu || kind == Factors::lu) {
    const Dense upper =
        diagonal.asDiagonal() * unit_lower(cols, steps, random).transpose() * scales.asDiagonal();
    a = lower.triangularView<Eigen::Lower>() * upper;
    if (kind == Factors::pivoted_lu) problem.pivots = shuffle_rows(a, random);
    problem.factors = Matrix<double>::generate(
        rows, cols, [&](Index i, Index j) { return i > j ? lower(i, j) : upper(i, j); });
  } else {
    a = kind == Factors::upper || kind == Factors::unit_upper ? Dense(lower.transpose()) : lower;
    if (!unit) a = a * diagonal.cwiseProduct(scales).asDiagonal();
  }
  problem.a = from_eigen<T>(a);
  problem.x_is_known_entrywise = true;
  problem.direct.b = problem.transposed.b = Matrix<T>(rows, nrhs);
  if (rows != cols || nrhs == 0) return problem;

  const Dense chosen = sizeable_entries(rows, nrhs, 1, random);
  const Dense x = scales.cwiseInverse().asDiagonal() * chosen;
  problem.direct = {from_eigen<T>(a * x), from_eigen<double>(x)};
  problem.transposed = {from_eigen<T>(a.transpose() * chosen), from_eigen<double>(chosen)};
  return problem;
}

template Problem<float> solved_problem(const Matrix<double>&, int, Index, Random&, Sides);
template Problem<double> solved_problem(const Matrix<double>&, int, Index, Random&, Sides);
template Problem<float> known_problem(Factors, Index, Index, Index, bool, Random&);
template Problem<double> known_problem(Factors, Index, Index, Index, bool, Random&);

}  // namespace hotloop
