// What the quick cases reach.
#include <set>

#include "advance_position/advance_position.hpp"
#include "batch/batch.hpp"
#include "cholesky/cholesky.hpp"
#include "lu/lu.hpp"
#include "substitution/substitution.hpp"
#include "validate/atoms.hpp"
#include "validate/cases.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Paths = EachVariant;
using Names = std::set<std::string>;

Names paths_taken() {
  Names names;
  while (const char* name = hotloop_path_taken()) names.insert(name);
  return names;
}

// Runs a kernel's quick cases as `validate` does, until no path is left that none has taken. The
// cases on made-up machines come first, since they take most.
Names paths_missed(const Contender& contender, const std::string& kernel,
                   const std::string& precision, Names left) {
  const auto cross_off = [&](auto&&...) {
    for (const std::string& name : paths_taken()) left.erase(name);
    return Measure{};
  };
  std::vector<Case> cases = validation_cases(Depth::quick);
  std::stable_partition(cases.begin(), cases.end(), [](const Case& one) {
    return one.name.starts_with("small_") || one.name.starts_with("usual_");
  });
  paths_taken();
  for (const Case& one : cases) {
    if (one.kernel != kernel || one.precision != precision || left.empty()) continue;
    if (one.name.starts_with("huge_"))
      continue;  // it needs more address space than a test may have
    const PreparedCase prepared = one.prepare();
    Verdicts verdicts;
    for (const int threads : {1, 2}) {
      contender.activate(threads);
      const Measure measure =
          examine(prepared, {.contender = contender, .after = cross_off}, verdicts);
      EXPECT_TRUE(measure.passed()) << one.name << ": " << measure.describe();
    }
  }
  return left;
}

Names set_of(const auto& names) { return Names(std::begin(names), std::end(names)); }

// Two species have the smallest table. Where that does not fit a register, none does.
template <Real T>
Names position_paths() {
  Random random(1);
  Atoms<T> atoms = Atoms<T>::in_boxes({1}, 2, random);
  paths_taken();
  EXPECT_TRUE(
      advance_position<T>(atoms.counts, atoms.species, atoms.masses, 1, atoms.p, atoms.r).ok());
  Names names = set_of(kernels::kPositionPaths);
  if (paths_taken().contains("positions: table")) names.erase("positions: table in register");
  return names;
}

TEST_P(Paths, AreAllTakenByTheQuickCases) {
  EXPECT_EQ(paths_missed(contender, "advance_position", "f32", position_paths<float>()), Names{});
  EXPECT_EQ(paths_missed(contender, "advance_position", "f64", position_paths<double>()), Names{});
  Names of_batches = set_of(kernels::kBatchPaths);
  if (GetParam() == "scalar") of_batches.erase("batch: tiles");
  Names without_pivots = set_of(kernels::kLuPaths);
  for (const char* path : {"lu: tiny", "lu: tall", "lu: tall on team"}) without_pivots.erase(path);
  const std::map<std::string, Names> paths{
      {"cholesky", set_of(kernels::kCholeskyPaths)},
      {"cholesky_batch", of_batches},
      {"lu_batch", of_batches},
      {"gaussian", without_pivots},
      {"lu", set_of(kernels::kLuPaths)},
      {"forward_substitution", set_of(kernels::kSubstitutionPaths)},
      {"back_substitution", set_of(kernels::kSubstitutionPaths)}};
  for (const auto& [kernel, names] : paths) {
    for (const char* precision : {"f32", "f64"}) {
      EXPECT_EQ(paths_missed(contender, kernel, precision, names), Names{})
          << kernel << ", " << precision;
    }
  }
}

TEST_P(Paths, FollowTheCachesThatTheCallerMakesUp) {
  const auto path_of_cholesky = [] {
    auto a = Matrix<double>::generate(100, 100, [](Index i, Index j) { return i == j ? 1 : 0; });
    paths_taken();
    EXPECT_TRUE(cholesky(Triangle::lower, a.view()).ok());
    return paths_taken();
  };
  hotloop_assume_capacities(1, 1, 0);
  EXPECT_EQ(path_of_cholesky(), Names{"cholesky: panels"});
  hotloop_assume_capacities(0, 0, 1);
  EXPECT_EQ(path_of_cholesky(), Names{"cholesky: unblocked"});
  hotloop_assume_capacities(0, 0, 0);
  EXPECT_EQ(path_of_cholesky(), Names{"cholesky: one band"});
}

INSTANTIATE_TEST_SUITE_P(, Paths, testing::ValuesIn(tuned_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
