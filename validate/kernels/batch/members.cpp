#include "validate/kernels/batch/members.hpp"

#include <cmath>

#include "validate/families.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

template <Real T>
std::vector<Member<T>> sound_members(Index n, Factors factors, Need need, Random& random) {
  std::vector<Member<T>> members;
  for (const bool graded : {false, true}) {
    members.push_back({known_problem<T>(factors, n, n, 0, graded, random)});
  }
  for (const Family& family : lapack_families<T>(need)) {
    const Matrix<double> a = family_member(family, need, n, n, random);
    members.push_back({solved_problem<T>(a, family.exponent, 0, random)});
  }
  return members;
}

// In places that differ with n, so that every lane of a vector or warp gets its turn.
template <Real T>
void mix_in(std::vector<Member<T>>& members, Member<T> odd_one, Random& random) {
  members.insert(members.begin() + random.below(std::ssize(members)), std::move(odd_one));
}

// One pivot's rivals are equal to it and below it, or smaller by the last digit and above it. The
// columns before it are those of the identity, so that nothing is rounded on the way.
template <Real T>
Member<T> tie(Index n, Random& random) {
  const Index column = random.below((n + 1) / 2);
  const Index winner = column + random.below(n - column);
  Problem<T> problem{random_matrix<T>(n, n, random)};
  for (Index j = 0; j < column; ++j) {
    for (Index i = 0; i < n; ++i) problem.a(i, j) = i == j ? 1 : 0;
    problem.pivots.push_back(static_cast<std::int32_t>(j + 1));
  }
  for (Index i = column; i < n; ++i) {
    const T size = i < winner ? std::nextafter(T{1.3F}, T{0}) : T{1.3F};
    problem.a(i, column) = i % 2 == 0 ? -size : size;
  }
  problem.pivots.push_back(static_cast<std::int32_t>(winner + 1));
  return {problem};
}

// The first swap sends row 1 to the end, so the second pivot's tie goes to row 2.
template <Real T>
Member<T> tie_after_a_swap(Index n, Random& random) {
  Problem<T> problem{random_matrix<T>(n, n, random)};
  for (Index i = 0; i < n; ++i) {
    problem.a(i, 0) = i == n - 1 ? 1 : 0;
    problem.a(i, 1) = 1;
  }
  problem.pivots = {static_cast<std::int32_t>(n), 2};
  return {problem};
}

}  // namespace

template <Real T>
std::vector<Member<T>> cholesky_members(Index n, Mix mix) {
  Random random(n);
  auto members = sound_members<T>(n, Factors::cholesky, Need::positive_definite, random);
  if (mix == Mix::sound) return members;
  members.push_back({{subnormal_tridiagonal<T>(n)}});
  for (const T pivot : {T{0}, T{-1}, std::numeric_limits<T>::quiet_NaN()}) {
    for (const Index j : {Index{0}, Index{random.below(n)}, n - 1}) {
      Matrix<T> a = positive_definite_matrix<T>(n, random);
      for (Index i = 0; i < n; ++i) a(i, j) = a(j, i) = 0;
      a(j, j) = pivot;
      mix_in(members, {{a}, j + 1}, random);
    }
  }
  return members;
}

template <Real T>
std::vector<Member<T>> lu_members(Index n, Mix mix) {
  Random random(n);
  auto members = sound_members<T>(n, Factors::pivoted_lu, Need::anything, random);
  for (const Index j : {Index{0}, Index{random.below(n)}, n - 1}) {
    Matrix<T> a = random_matrix<T>(n, n, random);
    members.push_back({{a}});
    members.push_back(tie<T>(n, random));
    if (mix == Mix::sound) continue;
    std::fill_n(&a(0, j), n, 0);
    mix_in(members, {{a}, j + 1}, random);
    a(random.below(n), j) = std::numeric_limits<T>::quiet_NaN();
    mix_in(members, {{a}, std::nullopt}, random);
  }
  if (n > 1) members.push_back(tie_after_a_swap<T>(n, random));
  if (mix != Mix::sound) members.push_back({{subnormal_tridiagonal<T>(n)}});
  return members;
}

template std::vector<Member<float>> cholesky_members(Index, Mix);
template std::vector<Member<double>> cholesky_members(Index, Mix);
template std::vector<Member<float>> lu_members(Index, Mix);
template std::vector<Member<double>> lu_members(Index, Mix);

}  // namespace hotloop
