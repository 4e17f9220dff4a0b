// One call factors the whole batch, and another may then solve with it.
#include <cstring>

#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

const Parameter kSmallOrder = [] {
  Parameter order = kOrder;
  order.defaults = {12};
  order.check_values = {8};
  return order;
}();

const Parameter kBatchKib{.name = "batch_kib",
                          .help = "KiB of matrices in a batch",
                          .defaults = {128},
                          .flag = "--batch-kib"};

const Parameter kBatchSides{.name = "batch_nrhs",
                            .help = "Right-hand sides that each matrix of a batch then solves for",
                            .defaults = {0},
                            .least = 0,
                            .flag = "--batch-nrhs"};

// Every contender that has the kernel can factor, but not each can solve.
template <class Routine>
const Routine& solve_of(const Contender& contender, const Routine* routine) {
  if (!*routine) throw std::runtime_error(contender.name + " does not solve batches");
  return *routine;
}

Index matrices_in(double kib, const Configuration& given) {
  const double bytes = order_of(given) * order_of(given) * given.bytes_per_real();
  return std::max<Index>(static_cast<Index>(1024 * kib / bytes), 1);
}

Index count_of(const Configuration& given) {
  return matrices_in(static_cast<double>(given.value(kBatchKib)), given);
}

// The matrices come from a pool, in turn. It has more pivot sequences than a branch predictor can
// learn, and a larger batch repeats it, so that few answers need more than a comparison of bits.
template <Real T>
class BatchWorkload : public Workload {
 public:
  static double memory_needed(const Configuration& given) {
    const double n = order_of(given);
    const auto matrices = static_cast<double>(count_of(given) + matrices_in(kPoolKib, given));
    const double columns = n + static_cast<double>(given.value(kBatchSides));
    return matrices * (n * columns * given.bytes_per_real() + 4 * n + 8);
  }

  void restore(Index batch, const Contender& /*contender*/) override {
    first_ = batch * count_;
    for (Index k = 0; k < count_; k += pooled_) {
      const std::size_t bytes = std::min(pooled_, count_ - k) * n_ * n_ * sizeof(T);
      copy_on_team(input(k).data, &a_[k * n_ * n_], bytes, false);
    }
    for (Index k = 0; k < count_ && nrhs_ > 0; ++k)
      std::copy_n(sides(k).data, n_ * nrhs_, &b_[k * n_ * nrhs_]);
    std::ranges::fill(pivots_, 0);
    std::ranges::fill(statuses_, kStatusNeverSet);
  }

  [[nodiscard]] Measure check() const override {
    Measure worst = expect_status(breakdowns_);
    for (Index k = 0; k < count_ && worst.passed(); ++k) {
      worst.keep_worst(expect_status(statuses_[k]));
      if (k >= pooled_ && repeats(k, k - pooled_)) continue;
      worst.keep_worst(check_matrix(k));
      if (nrhs_ > 0) worst.keep_worst(Ratios<T>::solve({input(k)}, solution(k), sides(k)));
    }
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override {
    return digest_of(std::array{digest_of(a_), digest_of(b_), digest_of(pivots_),
                                digest_of(statuses_), static_cast<std::size_t>(first_),
                                static_cast<std::size_t>(breakdowns_)});
  }

  [[nodiscard]] std::vector<Values> answer() const override { return {a_, b_}; }

 protected:
  BatchWorkload(const Configuration& given, Matrix<T> (*generate)(Index, Random&), bool has_pivots)
      : Workload(given.array_ids),
        n_(given.size()),
        nrhs_(given.value(kBatchSides)),
        count_(count_of(given)) {
    const Index most = matrices_in(kPoolKib, given);
    distinct_batches = has_pivots ? std::max<Index>(most / count_, 1) : 1;
    pooled_ = std::min(most, distinct_batches * count_);
    working_set = static_cast<double>(count_ * n_ * (n_ + nrhs_) * sizeof(T));
    pool_ = arrays.input<T>(pooled_ * n_ * n_, [&](T* data) {
      Random random = given.random(n_);
      for (Index k = 0; k < pooled_; ++k) {
        std::ranges::copy(generate(n_, random).entries, data + k * n_ * n_);
      }
    });
    sides_ = arrays.input<T>(pooled_ * n_ * nrhs_, [&](T* data) {
      Random random = given.random(0);  // no order has this stream, so B is never A
      std::ranges::copy(random_matrix<T>(n_, pooled_ * nrhs_, random).entries, data);
    });
    a_ = arrays.output<T>(count_ * n_ * n_);
    b_ = arrays.output<T>(count_ * n_ * nrhs_);
    pivots_.resize(has_pivots ? count_ * n_ : 0);
    statuses_.resize(count_);
  }

  [[nodiscard]] virtual Measure check_matrix(Index k) const = 0;

  [[nodiscard]] ConstView<T> input(Index k) const {
    return {&pool_[(first_ + k) % pooled_ * n_ * n_], n_, n_};
  }
  [[nodiscard]] ConstView<T> output(Index k) const { return {&a_[k * n_ * n_], n_, n_}; }

  Index n_;
  Index nrhs_;
  Index count_;
  std::span<T> a_;
  std::span<T> b_;
  std::vector<std::int32_t> pivots_;
  std::vector<Index> statuses_;
  Index breakdowns_ = 0;

 private:
  static constexpr double kPoolKib = 1000;

  [[nodiscard]] ConstView<T> sides(Index k) const {
    return {sides_.data() + (first_ + k) % pooled_ * n_ * nrhs_, n_, nrhs_};
  }
  [[nodiscard]] ConstView<T> solution(Index k) const {
    return {b_.data() + k * n_ * nrhs_, n_, nrhs_};
  }

  [[nodiscard]] bool repeats(Index k, Index earlier) const {
    return std::memcmp(output(k).data, output(earlier).data, n_ * n_ * sizeof(T)) == 0 &&
           std::equal(solution(k).data, solution(k + 1).data, solution(earlier).data) &&
           (pivots_.empty() ||
            std::equal(&pivots_[k * n_], &pivots_[k * n_] + n_, &pivots_[earlier * n_]));
  }

  std::span<const T> pool_;
  std::span<const T> sides_;
  Index pooled_ = 0;
  Index first_ = 0;
};

template <Real T>
class CholeskyBatch : public BatchWorkload<T> {
 public:
  explicit CholeskyBatch(const Configuration& given)
      : BatchWorkload<T>(given, positive_definite_matrix<T>, false),
        triangle_(triangle_of(given)) {}

  static auto& routine(const Contender& by) { return by.routines<T>().cholesky_batch; }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    this->breakdowns_ = routine(contender)(static_cast<char>(triangle_), n, this->a_.data(), n,
                                           n * n, this->count_, this->statuses_.data());
    if (this->nrhs_ == 0 || this->breakdowns_ != 0) return;
    this->breakdowns_ = solve_of(contender, &contender.routines<T>().cholesky_solve_batch)(
        static_cast<char>(triangle_), n, this->nrhs_, this->a_.data(), n, n * n, this->b_.data(), n,
        n * this->nrhs_, this->count_, this->statuses_.data());
  }

 private:
  [[nodiscard]] Measure check_matrix(Index k) const override {
    return Ratios<T>::cholesky(this->input(k), triangle_, this->output(k));
  }

  Triangle triangle_;
};

template <Real T>
class LuBatch : public BatchWorkload<T> {
 public:
  explicit LuBatch(const Configuration& given) : BatchWorkload<T>(given, generate, true) {}

  static auto& routine(const Contender& by) { return by.routines<T>().lu_batch; }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    this->breakdowns_ = routine(contender)(n, this->a_.data(), n, n * n, this->pivots_.data(),
                                           this->count_, this->statuses_.data());
    if (this->nrhs_ == 0 || this->breakdowns_ != 0) return;
    this->breakdowns_ = solve_of(contender, &contender.routines<T>().lu_solve_batch)(
        'N', n, this->nrhs_, this->a_.data(), n, n * n, this->pivots_.data(), this->b_.data(), n,
        n * this->nrhs_, this->count_, this->statuses_.data());
  }

 private:
  static Matrix<T> generate(Index n, Random& random) { return random_matrix<T>(n, n, random); }

  [[nodiscard]] Measure check_matrix(Index k) const override {
    return Ratios<T>::lu(this->input(k), this->output(k), &this->pivots_[k * this->n_]);
  }
};

// A solve divides by each of the stored `diagonals`.
auto cost_of_many(const char* single, double diagonals) {
  return [=](const Configuration& given) {
    // Its other parameters all have the default 0.
    const Cost one =
        kernel_named(single).cost({&kernel_named(single), given.precision, {given.size(), 0}});
    const double n = order_of(given);
    const double unknowns = n * static_cast<double>(given.value(kBatchSides));
    const auto count = static_cast<double>(count_of(given));
    return Cost{count * (one.flops + unknowns * (2 * (n - 1) + diagonals)),
                count * (one.bytes + 2 * unknowns * given.bytes_per_real())};
  };
}

}  // namespace

CaseSource add_cholesky_batch_cases, add_lu_batch_cases;

std::vector<Kernel> batch_kernels() {
  const std::vector<std::string> singles{"cholesky", "lu", "substitution"};
  return {{.name = "cholesky_batch",
           .summary = "Cholesky of many small matrices",
           .parameters = {kSmallOrder, stored_triangle(), kBatchKib, kBatchSides},
           .cost = cost_of_many("cholesky", 2),
           .workload = workload_of<CholeskyBatch>(),
           .add_cases = add_cholesky_batch_cases,
           .calls_into = singles},
          {.name = "lu_batch",
           .summary = "LU of many small matrices, with partial pivoting",
           .parameters = {kSmallOrder, kBatchKib, kBatchSides},
           .cost = cost_of_many("lu", 1),
           .workload = workload_of<LuBatch>(),
           .add_cases = add_lu_batch_cases,
           .calls_into = singles}};
}

}  // namespace hotloop
