#include "validate/families.hpp"

#include <Eigen/Householder>

#include "validate/eigen_conversion.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

// Multiplies from the left by a product of random reflections.
void rotate_rows(Dense& a, Random random) {
  for (Index first = a.rows() - 2; first >= 0; --first) {
    const Eigen::VectorXd normal =
        to_eigen(random_matrix<double>(a.rows() - first, 1, random)).normalized();
    const Eigen::RowVectorXd along = 2 * normal.transpose() * a.bottomRows(normal.size());
    a.bottomRows(normal.size()).noalias() -= normal * along;
  }
}

// Reflects rows until the matrix is upper triangular, which keeps its singular values.
void triangularize(Dense& a) {
  Eigen::VectorXd scratch(a.cols());
  for (Index j = 0; j < std::min(a.rows(), a.cols()); ++j) {
    Eigen::VectorXd essential(a.rows() - j - 1);
    double tau = 0;
    double beta = 0;
    a.col(j).tail(a.rows() - j).makeHouseholder(essential, tau, beta);
    a.bottomRows(a.rows() - j).applyHouseholderOnTheLeft(essential, tau, scratch.data());
    a.col(j).tail(a.rows() - j - 1).setZero();
  }
}

Dense with_singular_values(const Family& family, Need need, Index rows, Index cols,
                           Random& random) {
  Dense a = Dense::Zero(rows, cols);
  const Index count = std::min(rows, cols);
  for (Index i = 0; i < count; ++i) {
    const double position =
        static_cast<double>(i) / static_cast<double>(std::max<Index>(count - 1, 1));
    a(i, i) = std::pow(family.condition, -position);
  }
  if (family.structure == Family::diagonal) return a;

  const Random left(random.below(INT32_MAX));
  rotate_rows(a, left);
  a.transposeInPlace();
  rotate_rows(a, need == Need::positive_definite ? left : Random(random.below(INT32_MAX)));
  if (need == Need::triangular || family.structure == Family::lower) triangularize(a);
  a.transposeInPlace();
  if (family.structure == Family::upper) triangularize(a);
  return a;
}

}  // namespace

template <Real T>
std::vector<Family> lapack_families(Need need) {
  const int extreme = std::same_as<T, float> ? 105 : 972;
  const double nearly_singular = 0.05 / kUnitRoundoff<T>;
  std::vector<Family> families{{"diagonal", Family::diagonal},
                               {"full"},
                               {"ill_conditioned", Family::full, std::sqrt(nearly_singular)},
                               {"nearly_singular", Family::full, nearly_singular},
                               {"near_underflow", Family::full, 2, -extreme},
                               {"near_overflow", Family::full, 2, extreme}};
  if (need == Need::anything) {
    families.push_back({"lower_triangular", Family::lower});
    families.push_back({"upper_triangular", Family::upper});
  }
  return families;
}

Matrix<double> family_member(const Family& family, Need need, Index rows, Index cols,
                             Random& random) {
  Matrix<double> a(rows, cols);
  if (a.entries.empty()) return a;
  if (family.structure == Family::random_entries) {
    a = random_matrix<double>(rows, cols, random);
  } else if (family.structure == Family::dominant) {
    a = diagonally_dominant_matrix<double>(rows, random);
  } else {
    a = from_eigen<double>(with_singular_values(family, need, rows, cols, random));
  }
  if (need == Need::positive_definite) mirror(Triangle::lower, a);
  return a;
}

template std::vector<Family> lapack_families<float>(Need);
template std::vector<Family> lapack_families<double>(Need);

}  // namespace hotloop
