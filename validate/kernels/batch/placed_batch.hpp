// A batch in memory, and the checks that every call on one gets.
#pragma once

#include <fmt/format.h>

#include "validate/dense_cases.hpp"
#include "validate/kernels/batch/members.hpp"
#include "validate/workload.hpp"

namespace hotloop {

// Where a batch's matrices lie, and what is around them.
struct Arrangement {
  Layout layout;
  Index ld;
  Index stride;
};

// Tight; with gaps; and stacked, as the blocks of one tall matrix.
inline std::vector<Arrangement> arrangements(Index n, Index cols, Index count) {
  const Index rows = std::max<Index>(n, 1);
  return {{{Layout::before_fence}, rows, rows * cols},
          {{Layout::unaligned}, n + 3, (n + 3) * cols + 5},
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
        cols_(members.front().problem.a.cols),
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
      measure(k, member, ConstView<T>{a.data() + k * how_.stride, n_, cols_, how_.ld});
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

  [[nodiscard]] Measure unchanged() const {
    const std::vector<T> given = filled();
    if (std::equal(given.begin(), given.end(), a.data(),
                   [](const T& x, const T& y) { return same_bits(x, y); }))
      return a.untouched();
    return Measure::violation("it changed the factors");
  }

 private:
  static constexpr T kGap = std::numeric_limits<T>::signaling_NaN();

  [[nodiscard]] const Member<T>& member_at(Index k) const { return members_[k % members_.size()]; }

  template <class Visit>
  void for_each_entry(const Visit& visit) const {
    for (Index k = 0; k < count_; ++k) {
      for (Index j = 0; j < cols_; ++j) {
        for (Index i = 0; i < n_; ++i) {
          if (triangle_ && !in_triangle(*triangle_, i, j)) continue;
          visit(k * how_.stride + j * how_.ld + i, member_at(k).problem.a(i, j));
        }
      }
    }
  }

  [[nodiscard]] std::vector<T> filled() const {
    if (n_ == 0 || cols_ == 0 || count_ == 0) return {};
    std::vector<T> all((count_ - 1) * how_.stride + (cols_ - 1) * how_.ld + n_, kGap);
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
  Index cols_;
  Index count_;
  Arrangement how_;
  std::optional<Triangle> triangle_;

 public:
  std::vector<Index> statuses;
  const Guarded<T> a;
};

}  // namespace hotloop
