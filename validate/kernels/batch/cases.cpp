#include <fmt/format.h>

#include "validate/argument_cases.hpp"
#include "validate/kernels/batch/placed_batch.hpp"
#include "validate/kernels/batch/solve_cases.hpp"

namespace hotloop {
namespace {

template <Real T>
void try_cholesky(const std::vector<Member<T>>& members, Index n, Index count,
                  const Arrangement& how, Examination& exam) {
  const auto& factor = offered(exam.routines<T>().cholesky_batch);
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    const auto uplo =
        static_cast<char>(static_cast<char>(triangle) + (how.layout.lowercase ? 32 : 0));
    PlacedBatch<T> batch(members, n, count, how, triangle);
    Index breakdowns = 0;
    exam.call({kPrecisionName<T>, "cholesky_batch", fmt::format("'{}', {}", uplo, batch.sizes()),
               how.layout, static_cast<double>(count * n * n * n)},
              {}, [&] {
                return breakdowns = factor(uplo, n, batch.a.data(), how.ld, how.stride, count,
                                           batch.statuses.data());
              });
    batch.judge(exam, breakdowns, [&](Index k, const Member<T>& member, ConstView<T> factors) {
      if (member.status != 0) return;
      batch.judge_member(exam, k, factors, 0, [&] {
        Measure worst = Ratios<T>::cholesky(member.problem.a.view(), triangle, factors);
        worst.keep_worst(Ratios<T>::entries("A", factors, member.problem.factors.view(), triangle));
        return worst;
      });
    });
  }
}

template <Real T>
Measure expect_nans(ConstView<T> factors) {
  const auto is_nan = [](T x) { return std::isnan(x); };
  if (std::ranges::any_of(Matrix<T>::copy_of(factors).entries, is_nan)) return {};
  return Measure::violation("the factors of a matrix with NaNs have none");
}

template <Real T>
void try_lu(const std::vector<Member<T>>& members, Index n, Index count, const Arrangement& how,
            Examination& exam) {
  const auto& factor = offered(exam.routines<T>().lu_batch);
  PlacedBatch<T> batch(members, n, count, how, {});
  const Guarded<std::int32_t> all_pivots("the pivots", std::vector(n * count, -1), how.layout);
  Index breakdowns = 0;
  exam.call({kPrecisionName<T>, "lu_batch", batch.sizes(), how.layout,
             static_cast<double>(count * n * n * n)},
            {}, [&] {
              return breakdowns = factor(n, batch.a.data(), how.ld, how.stride, all_pivots.data(),
                                         count, batch.statuses.data());
            });
  exam.check(all_pivots.untouched());
  batch.judge(exam, breakdowns, [&](Index k, const Member<T>& member, ConstView<T> factors) {
    const std::int32_t* pivots = all_pivots.data() + k * n;
    exam.check(expect_pivots_in_range(pivots, n, n));
    if (!member.status) return exam.check(expect_nans(factors));
    batch.judge_member(exam, k, factors, digest_of(pivots, n * sizeof *pivots), [&] {
      Measure worst = expect_pivots(pivots, member.problem.pivots);
      worst.keep_worst(Ratios<T>::lu(member.problem.a.view(), factors, pivots));
      worst.keep_worst(Ratios<T>::entries("A", factors, member.problem.factors.view()));
      return worst;
    });
  });
}

// Each order and count. The counts leave the last vector, warp or block partly filled.
std::vector<std::pair<Index, Index>> batch_shapes(Depth depth) {
  std::vector<std::pair<Index, Index>> shapes{{0, 3}, {5, 0}, {5, 1}, {6, 1001}, {70, 23}};
  for (Index n = 1; n <= (depth == Depth::full ? 66 : 33); ++n)
    shapes.emplace_back(n, 27 + n % 3 * 2);
  if (depth == Depth::full) shapes.insert(shapes.end(), {{3, 40'001}, {31, 1001}, {250, 23}});
  return shapes;
}

template <Real T>
void add_shapes(const DenseCases<T>& list, std::vector<Member<T>> (*make_members)(Index, Mix),
                decltype(try_lu<T>)* attempt) {
  const auto add = [&](Mix mix, Index n, Index count) {
    const char* name = mix == Mix::sound ? "sound" : "mixed";
    list.add(fmt::format("{}/n:{}/count:{}", name, n, count), [=]() -> PreparedCase {
      const auto members = n > 0 ? make_members(n, mix) : std::vector<Member<T>>(1);
      return [=](Examination& exam) {
        for (const Arrangement& how : arrangements(n, n, count)) {
          if (exam.passed()) attempt(members, n, count, how, exam);
        }
      };
    });
  };
  for (const auto& [n, count] : batch_shapes(list.depth)) add(Mix::with_breakdowns, n, count);
  // A vector with no breakdown in any lane may take another way. The widest has 16.
  for (Index n = 1; n <= 32; ++n) {
    if (n <= 13 || n % 5 == 2 || list.depth == Depth::full) add(Mix::sound, n, 17);
  }
}

template <Real T>
void add_cholesky_cases(Depth depth, std::vector<Case>& cases) {
  const DenseCases<T> list{{"cholesky_batch", nullptr}, depth, cases};
  add_shapes(list, cholesky_members<T>, try_cholesky<T>);
  add_batch_solves(list, Factors::cholesky);
  const auto call = [](const Routines<T>& routines, const Arguments<T>& x) {
    std::array<Index, 2> statuses{};
    return offered(routines.cholesky_batch)(x.triangle, x.n, x.a, x.lda, x.stride, x.count,
                                            statuses.data());
  };
  add_invalid_arguments<T>(
      list, {"cholesky_batch", {"uplo", "n", "a", "lda", "stride", "count", "statuses"}, call});
}

template <Real T>
void add_lu_cases(Depth depth, std::vector<Case>& cases) {
  const DenseCases<T> list{{"lu_batch", nullptr}, depth, cases};
  add_shapes(list, lu_members<T>, try_lu<T>);
  add_batch_solves(list, Factors::pivoted_lu);
  const auto call = [](const Routines<T>& routines, const Arguments<T>& x) {
    std::array<Index, 2> statuses{};
    return offered(routines.lu_batch)(x.n, x.a, x.lda, x.stride, x.pivots, x.count,
                                      statuses.data());
  };
  add_invalid_arguments<T>(
      list, {"lu_batch", {"n", "a", "lda", "stride", "pivots", "count", "statuses"}, call});
}

}  // namespace

void add_cholesky_batch_cases(Depth depth, std::vector<Case>& cases) {
  add_cholesky_cases<float>(depth, cases);
  add_cholesky_cases<double>(depth, cases);
}

void add_lu_batch_cases(Depth depth, std::vector<Case>& cases) {
  add_lu_cases<float>(depth, cases);
  add_lu_cases<double>(depth, cases);
}

}  // namespace hotloop
