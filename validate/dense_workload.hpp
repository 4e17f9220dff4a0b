// A batch is one call on each of several different systems: together they fit in cache, and take
// long enough to time.
#pragma once

#include <cmath>

#include "validate/catalogue.hpp"
#include "validate/guarded.hpp"
#include "validate/inputs.hpp"

namespace hotloop {

inline const Parameter kOrder{.name = "n",
                              .help = "Matrix orders",
                              .defaults = {32, 333, 1200},  // small, odd and large
                              .flag = "--size",
                              .study_key = "sizes",
                              .study_defaults = {120, 400},
                              .check_values = {8, 448},
                              .loops_default = 333,
                              .loops_help = "matrix order",
                              .axis = "Matrix order n (rows)"};

inline Parameter stored_triangle(Triangle usual = Triangle::lower) {
  return {.name = "triangle",
          .help = "Stored triangles",
          .defaults = {usual == Triangle::lower ? 0 : 1},
          .words = {"lower", "upper"},
          .loops_help = "stored triangle"};
}

inline Triangle triangle_of(const Configuration& given) {
  return given.value(stored_triangle()) == 0 ? Triangle::lower : Triangle::upper;
}

inline double order_of(const Configuration& given) { return static_cast<double>(given.size()); }
inline double lu_flops(double n) { return n * (n - 1) * (4 * n + 1) / 6; }

template <Real T>
class DenseWorkload : public Workload {
 public:
  static double memory_needed(const Configuration& given) { return memory_for(given, 1); }

  void restore(Index batch, const Contender& contender) override {
    original_layout_ = contender.is_reference;
    first_input_ = batch * calls_per_batch;
    for (Index call = 0; call < calls_per_batch; ++call) {
      const Input from = input(call);
      if (!a_.empty()) place(from.a, a(call).data);
      place(from.b, b(call).data);
      if (original_layout_) to_original_layout(call);
    }
    std::fill(statuses_.begin(), statuses_.end(), 0);
    std::fill(pivots_.begin(), pivots_.end(), 0);
  }

  [[nodiscard]] Measure check() const override {
    Measure worst;
    for (Index call = 0; call < calls_per_batch; ++call) {
      worst.keep_worst(expect_status(statuses_[call]));
      if (worst.passed()) worst.keep_worst(check_call(call));
    }
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override {
    return digest_of(std::array{digest_of(a_), digest_of(b_), digest_of(pivots_),
                                digest_of(statuses_), static_cast<std::size_t>(first_input_)});
  }

  [[nodiscard]] Index subnormal_values() const override {
    const auto count = [](std::span<const T> values) {
      return std::count_if(values.begin(), values.end(),
                           [](T x) { return std::fpclassify(x) == FP_SUBNORMAL; });
    };
    return count({input(0).a.data, static_cast<std::size_t>(rows_ * n_)}) + count(a_) + count(b_);
  }

  [[nodiscard]] std::vector<Values> answer() const override { return {a_, b_}; }

 protected:
  struct Input {
    ConstView<T> a;
    ConstView<T> b;
  };

  struct Recipe {
    std::function<Matrix<T>(Index n, Random& random)> generate;
    Matrix<T> (*from_file)(const Matrix<T>& a) = [](const Matrix<T>& a) { return a; };
    Index nrhs = 0;
    Index rows = 0;                    // of a matrix that is not square
    bool matrix_is_read_only = false;  // then it has no working copy
    bool branches_on_data = false;
  };

  DenseWorkload(const Configuration& given, const Recipe& recipe)
      : Workload(given.array_ids),
        n_(given.size()),
        rows_(recipe.rows > 0 ? recipe.rows : n_),
        nrhs_(recipe.nrhs) {
    constexpr Index kBatchBytes = 128 << 10;
    // Enough different pivot sequences that no branch predictor can learn them.
    constexpr Index kPoolBytes = 2 << 20;
    const auto bytes = static_cast<Index>((padded(rows_ * n_) + padded(n_ * nrhs_)) * sizeof(T));
    calls_per_batch = std::max<Index>(kBatchBytes / bytes, 1);
    if (recipe.branches_on_data && !given.matrix) {
      distinct_batches = std::max<Index>(kPoolBytes / (calls_per_batch * bytes), 1);
    }
    working_set = static_cast<double>(calls_per_batch * bytes);

    Random random = given.random(n_);
    const auto generated = [&] {
      return given.matrix ? recipe.from_file(in_precision(*given.matrix))
                          : recipe.generate(n_, random);
    };
    given_a_ = inputs(rows_ * n_, generated);
    given_b_ = inputs(n_ * nrhs_, [&] { return random_matrix<T>(n_, nrhs_, random); });
    if (!recipe.matrix_is_read_only) a_ = arrays.output<T>(calls_per_batch * padded(rows_ * n_));
    b_ = arrays.output<T>(calls_per_batch * padded(n_ * nrhs_));
    pivots_.resize(calls_per_batch * n_);
    statuses_.resize(calls_per_batch);
  }

  // The input and the working copy. A file is kept in both precisions too.
  static double memory_for(const Configuration& given, Index nrhs, bool has_more_copies = false) {
    const double matrices = given.matrix || has_more_copies ? 4 : 2.1;
    const double n = order_of(given);
    return (matrices * n + 2 * static_cast<double>(nrhs)) * n * given.bytes_per_real();
  }

  [[nodiscard]] virtual Measure check_call(Index call) const = 0;
  // For a kernel whose original stores its matrix in a way that no triangle expresses.
  virtual void to_original_layout(Index /*call*/) {}

  template <class Call>
  void for_each_call(const Call& kernel) {
    for (Index call = 0; call < calls_per_batch; ++call) statuses_[call] = kernel(call);
  }

  [[nodiscard]] Input input(Index call) const {
    const Index system = first_input_ + call;
    return {{given_a_.data() + system * padded(rows_ * n_), rows_, n_},
            {given_b_.data() + system * padded(n_ * nrhs_), n_, nrhs_}};
  }
  MatrixView<T> a(Index call) { return {a_.data() + call * padded(rows_ * n_), rows_, n_}; }
  MatrixView<T> b(Index call) { return {b_.data() + call * padded(n_ * nrhs_), n_, nrhs_}; }
  [[nodiscard]] ConstView<T> a(Index call) const {
    return const_cast<DenseWorkload*>(this)->a(call);
  }
  [[nodiscard]] ConstView<T> b(Index call) const {
    return const_cast<DenseWorkload*>(this)->b(call);
  }

  // A violation unless the entries that `is_fixed(i, j)` picks are as they were.
  template <class IsFixed>
  [[nodiscard]] Measure unchanged(Index call, const IsFixed& is_fixed) const {
    const ConstView<T> now = a(call);
    const ConstView<T> before = input(call).a;
    for (Index j = 0; j < n_; ++j) {
      for (Index i = 0; i < n_; ++i) {
        if (is_fixed(i, j) && !same_bits(now(i, j), before(i, j))) {
          return Measure::violation("entries that must stay as they are were written");
        }
      }
    }
    return {};
  }

  Index n_;
  Index rows_;
  Index nrhs_;
  bool original_layout_ = false;  // whether the reference variant is to get its original's strides
  std::vector<std::int32_t> pivots_;

 private:
  // Each system starts on a cache line.
  static Index padded(Index count) { return (count + 15) / 16 * 16; }

  static const Matrix<T>& in_precision(const UserMatrix& file) {
    if constexpr (std::same_as<T, float>) return file.f32;
    if constexpr (std::same_as<T, double>) return file.f64;
  }

  // One matrix of `count` entries for each system.
  std::span<const T> inputs(Index count, const std::function<Matrix<T>()>& make) {
    const Index systems = calls_per_batch * distinct_batches;
    return arrays.input<T>(systems * padded(count), [&](T* data) {
      for (Index i = 0; i < systems; ++i) {
        const Matrix<T> made = make();
        place(made.view(), data + i * padded(count));
      }
    });
  }

  static void place(ConstView<T> from, T* to) {
    const std::size_t bytes = from.rows * from.cols * sizeof(T);
    copy_on_team(from.data, to, bytes, bytes > (2 << 20));
  }

  std::span<const T> given_a_;
  std::span<const T> given_b_;
  Index first_input_ = 0;
  std::span<T> a_;
  std::span<T> b_;
  std::vector<Index> statuses_;
};

}  // namespace hotloop
