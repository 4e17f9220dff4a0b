#include <fmt/format.h>

#include "validate/argument_cases.hpp"
#include "validate/kernels/batch/members.hpp"
#include "validate/workload.hpp"

namespace hotloop {
namespace {

// Where a batch's matrices lie, and what is around them.
struct Arrangement {
  Layout layout;
  Index ld;
  Index stride;
};

// Tight; with gaps; and stacked, as the blocks of one tall matrix.
std::vector<Arrangement> arrangements(Index n, Index count) {
  const Index rows = std::max<Index>(n, 1);
  return {{{Layout::before_fence}, rows, rows * n},
          {{Layout::unaligned}, n + 3, (n + 3) * n + 5},
          {{Layout::after_fence, Layout::huge_numbers, 0, 0, true}, (count + 1) * rows + 1, rows}};
}

// The members in turn, as one guarded array in which all other places hold signalling NaNs.
template <Real T>
class PlacedBatch {
 public:
  PlacedBatch(const std::vector<Member<T>>& members, Index n, Index count, const Arrangement& how,
              std::optional<Triangle> triangle)
      : members_(members),
        n_(n),
        count_(count),
        how_(how),
        triangle_(triangle),
        statuses(count + 1, kStatusNeverSet),
        a("A", filled(), how.layout) {}

  [[nodiscard]] std::string sizes() const {
    return fmt::format("n={}, lda={}, stride={}, count={}", n_, how_.ld, how_.stride, count_);
  }

  // `measure(k, member, factors)` judges one matrix.
  template <class Judge>
  void judge(Examination& exam, Index breakdowns, const Judge& measure) const {
    exam.check(a.untouched());
    exam.check(gaps_untouched());
    if (statuses.back() != kStatusNeverSet) {
      exam.check(Measure::violation("it wrote past the end of the statuses"));
    }
    for (Index k = 0; k < count_ && exam.passed(); ++k) {
      const Member<T>& member = member_at(k);
      Measure status =
          expect_status(statuses[k], member.status.value_or(std::clamp<Index>(statuses[k], 0, n_)));
      status.what = fmt::format("matrix {}: {}", k, status.what);
      exam.check(status);
      breakdowns -= statuses[k] != 0 ? 1 : 0;
      measure(k, member, ConstView<T>{a.data() + k * how_.stride, n_, n_, how_.ld});
    }
    if (breakdowns != 0) exam.check(Measure::violation("it miscounted the breakdowns"));
  }

  // A member gives the same bits wherever it stands in the batch, and in every arrangement.
  void judge_member(Examination& exam, Index k, ConstView<T> factors, std::size_t digest,
                    const std::function<Measure()>& measure) const {
    for (Index j = 0; j < n_; ++j) {
      const Index first = triangle_ == Triangle::lower ? j : 0;
      const Index end = triangle_ == Triangle::upper ? j + 1 : n_;
      digest = digest * 1'000'003 + digest_of(&factors(first, j), (end - first) * sizeof(T));
    }
    const std::string name =
        fmt::format("{} {}", triangle_ ? name_of(*triangle_) : "", k % std::ssize(members_));
    exam.judge(name, digest, [&] {
      Measure worst = measure();
      worst.what = fmt::format("matrix {}: {}", k, worst.what);
      return worst;
    });
  }

 private:
  static constexpr T kGap = std::numeric_limits<T>::signaling_NaN();

  [[nodiscard]] const Member<T>& member_at(Index k) const { return members_[k % members_.size()]; }

  template <class Visit>
  void for_each_entry(const Visit& visit) const {
    for (Index k = 0; k < count_; ++k) {
      for (Index j = 0; j < n_; ++j) {
        for (Index i = 0; i < n_; ++i) {
          if (triangle_ && !in_triangle(*triangle_, i, j)) continue;
          visit(k * how_.stride + j * how_.ld + i, member_at(k).problem.a(i, j));
        }
      }
    }
  }

  [[nodiscard]] std::vector<T> filled() const {
    if (n_ == 0 || count_ == 0) return {};
    std::vector<T> all((count_ - 1) * how_.stride + (n_ - 1) * how_.ld + n_, kGap);
    for_each_entry([&](Index at, T entry) { all[at] = entry; });
    return all;
  }

  [[nodiscard]] Measure gaps_untouched() const {
    std::vector<T> all(a.data(), a.data() + a.view().rows);
    for_each_entry([&](Index at, T /*entry*/) { all[at] = kGap; });
    if (std::ranges::all_of(all, [](const T& x) { return same_bits(x, kGap); })) return {};
    return Measure::violation("it wrote between the matrices, or to an unused triangle");
  }

  const std::vector<Member<T>>& members_;
  Index n_;
  Index count_;
  Arrangement how_;
  std::optional<Triangle> triangle_;

 public:
  std::vector<Index> statuses;
  const Guarded<T> a;
};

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
        for (const Arrangement& how : arrangements(n, count)) {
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
