#include "validate/kernels/batch/solve_cases.hpp"

#include "validate/kernels/batch/placed_batch.hpp"

namespace hotloop {
namespace {

// Seven systems, which repeat. The third has two zero pivots, and the last a NaN in its factors.
template <Real T>
struct Systems {
  static constexpr Index kSingular = 2;
  static constexpr Index kSpoilt = 6;

  Systems(Factors kind, Index order, Index nrhs) : is_lu(kind != Factors::cholesky), n(order) {
    Random random(n + 100 * nrhs);
    for (Index k = 0; k <= kSpoilt; ++k) {
      const Problem<T>& one = all.emplace_back(known_problem<T>(kind, n, n, nrhs, k == 1, random));
      auto stored = Matrix<T>::generate(n, n, [&](Index i, Index j) { return one.factors(i, j); });
      const Index j = random.below(n);
      if (k == kSingular) stored(j, j) = stored(n - 1, n - 1) = 0;
      if (k == kSpoilt) stored(j, j) = std::numeric_limits<T>::quiet_NaN();
      factors.push_back({{stored}, k == kSingular ? j + 1 : 0});
    }
  }

  // `letter` names the triangle, or for LU the transposition.
  void solve(char letter, Index count, std::size_t arrangement, Examination& exam) const {
    if (exam.contender().gpu) {
      throw Unavailable(Unavailable::does_not_apply, "a GPU only factors batches");
    }
    std::vector<Member<T>> sides;
    sides.reserve(all.size());
    for (std::size_t k = 0; k < all.size(); ++k) {
      sides.push_back({{(letter == 'T' ? all[k].transposed : all[k].direct).b}, factors[k].status});
    }
    const Index nrhs = sides[0].problem.a.cols;
    const Arrangement of_a = arrangements(n, n, count)[arrangement];
    const Arrangement of_b = arrangements(n, nrhs, count)[arrangement];
    std::optional<Triangle> triangle = static_cast<Triangle>(letter);
    if (is_lu) triangle.reset();
    const PlacedBatch<T> a(factors, n, count, of_a, triangle);
    PlacedBatch<T> b(sides, n, count, of_b, {});
    std::vector<std::int32_t> rows;
    for (Index k = 0; is_lu && k < count; ++k) {
      std::ranges::copy(all[k % all.size()].pivots, std::back_inserter(rows));
    }
    Guarded<std::int32_t> pivots("the pivots", rows, of_a.layout);
    pivots.freeze();

    const Routines<T>& routines = exam.routines<T>();
    const auto given = static_cast<char>(letter + (of_a.layout.lowercase ? 32 : 0));
    Index singular = 0;
    exam.call({kPrecisionName<T>, is_lu ? "lu_solve_batch" : "cholesky_solve_batch",
               fmt::format("'{}', nrhs={}, {}", given, nrhs, a.sizes()), of_a.layout,
               static_cast<double>(2 * count * n * n * nrhs)},
              {}, [&] {
                return singular =
                           is_lu ? offered(routines.lu_solve_batch)(
                                       given, n, nrhs, a.a.data(), of_a.ld, of_a.stride,
                                       pivots.data(), b.a.data(), of_b.ld, of_b.stride, count,
                                       b.statuses.data())
                                 : offered(routines.cholesky_solve_batch)(
                                       given, n, nrhs, a.a.data(), of_a.ld, of_a.stride, b.a.data(),
                                       of_b.ld, of_b.stride, count, b.statuses.data());
              });
    exam.check(a.unchanged());
    exam.check(pivots.untouched());
    b.judge(exam, singular, [&](Index k, const Member<T>& side, ConstView<T> x) {
      const Index which = k % std::ssize(all);
      if (which == kSingular || which == kSpoilt) return;
      // Each letter has bits of its own.
      exam.judge(
          fmt::format("{} {}", letter, which), digest_of(Matrix<T>::copy_of(x).entries), [&] {
            Measure worst =
                Ratios<T>::solve({.stored = all[which].a.view(), .transposed = letter == 'T'}, x,
                                 side.problem.a.view());
            worst.what = fmt::format("matrix {}: {}", k, worst.what);
            return worst;
          });
    });
  }

  bool is_lu;
  Index n;
  std::vector<Problem<T>> all;
  std::vector<Member<T>> factors;
};

}  // namespace

template <Real T>
void add_batch_solves(const DenseCases<T>& list, Factors kind) {
  std::vector<std::array<Index, 3>> shapes{{5, 1, 0},   {6, 2, 1001}, {4, 7, 19}, {32, 1, 17},
                                           {13, 30, 9}, {33, 1, 40},  {34, 2, 1}};
  for (Index n = 1; n <= (list.depth == Depth::full ? 34 : 9); ++n)
    shapes.push_back({n, 1 + n % 3, 19});
  for (const auto& shape : shapes) {
    const auto name = fmt::format("solve/n:{}/nrhs:{}/count:{}", shape[0], shape[1], shape[2]);
    list.add(name, [=]() -> PreparedCase {
      return [count = shape[2], systems = Systems<T>(kind, shape[0], shape[1])](Examination& exam) {
        for (const char letter : std::string_view(systems.is_lu ? "NT" : "LU")) {
          for (std::size_t arrangement = 0; arrangement < 3 && exam.passed(); ++arrangement) {
            systems.solve(letter, count, arrangement, exam);
          }
        }
      };
    });
  }
}

template void add_batch_solves(const DenseCases<float>&, Factors);
template void add_batch_solves(const DenseCases<double>&, Factors);

}  // namespace hotloop
