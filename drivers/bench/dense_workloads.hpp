// The dense kernels' inputs, calls, costs and checks.
//
// The reference variant runs with its original's strides. Where that only takes the other
// triangle, the input is symmetric, and so it is the very same system.
#pragma once

#include "drivers/bench/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {

template <Real T>
class CholeskyWorkload : public DenseWorkload<T> {
 public:
  explicit CholeskyWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = positive_definite_matrix<T>}) {
    const double n = this->order();
    this->cost = {n * (n + 1) * (2 * n + 1) / 6, 2 * this->triangle_bytes()};
    this->working_set /= 2;
  }

  static auto& routine(const Implementation& by) { return by.routines<T>().cholesky; }

  void run(const Implementation& implementation) override {
    const char triangle = static_cast<char>(stored());
    this->for_each_call([&](Index call) {
      return routine(implementation)(triangle, this->n_, this->a(call).data, this->n_);
    });
  }

 private:
  // PolyBench's row-major lower triangle is our upper one.
  [[nodiscard]] Triangle stored() const {
    return this->original_layout_ ? Triangle::upper : this->triangle_;
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    Measure worst = Ratios<T>::cholesky(this->input(call).a.view(), stored(), this->a(call));
    worst.keep_worst(
        this->unchanged(call, [&](Index i, Index j) { return !in_triangle(stored(), i, j); }));
    return worst;
  }
};

template <Real T>
class LuWorkload : public DenseWorkload<T> {
 public:
  explicit LuWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = generate, .branches_on_data = true}) {
    this->cost = {this->lu_flops(), 2 * this->order() * this->order() * sizeof(T)};
  }

  static auto& routine(const Implementation& by) { return by.routines<T>().lu; }

  void run(const Implementation& implementation) override {
    const Index n = this->n_;
    this->for_each_call([&](Index call) {
      return routine(implementation)(n, n, this->a(call).data, n, &this->pivots_[call * n]);
    });
  }

 private:
  static Matrix<T> generate(Index n, Random& random) { return random_matrix<T>(n, n, random); }

  [[nodiscard]] Measure check_call(Index call) const override {
    return Ratios<T>::lu(this->input(call).a.view(), this->a(call),
                         &this->pivots_[call * this->n_]);
  }
};

template <Real T>
class GaussianWorkload : public DenseWorkload<T> {
 public:
  explicit GaussianWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = diagonally_dominant_matrix<T>, .nrhs = 1}) {
    const double n = this->order();
    this->cost = {this->lu_flops() + n * (n - 1), 2 * n * (n + 1) * sizeof(T)};
  }

  static auto& routine(const Implementation& by) { return by.routines<T>().gaussian; }

  void run(const Implementation& implementation) override {
    const Index n = this->n_;
    this->for_each_call([&](Index call) {
      T* a = this->a(call).data;
      T* b = this->b(call).data;
      return this->original_layout_ ? gaussian_rodinia(n, a, &multipliers_[call * n * n], b).code
                                    : routine(implementation)(n, 1, a, n, b, n);
    });
  }

 private:
  // Rodinia's A is row-major, and its multipliers have an array of their own.
  void to_original_layout(Index call) override {
    const Index n = this->n_;
    multipliers_.resize(this->calls_per_batch * n * n);
    const Matrix<T>& from = this->input(call).a;
    const MatrixView<T> to = this->a(call);
    const auto transpose_row = [&](Index i) {
      for (Index j = 0; j < n; ++j) to(j, i) = from(i, j);
      std::fill_n(&multipliers_[(call * n + i) * n], n, 0);
    };
#pragma omp parallel for if (n > 256)
    for (Index i = 0; i < n; ++i) transpose_row(i);
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    const auto& input = this->input(call);
    const Matrix<T> u =
        this->original_layout_ ? Matrix<T>::transpose_of(this->a(call)) : Matrix<T>();
    return Ratios<T>::elimination(input.a.view(), input.b.view(),
                                  this->original_layout_ ? u.view() : this->a(call), this->b(call));
  }

  Array<T> multipliers_;
};

template <Real T, bool Forward>
class SubstitutionWorkload : public DenseWorkload<T> {
 public:
  explicit SubstitutionWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = positive_definite_matrix<T>,
                                      .from_file = mirrored_factor,
                                      .nrhs = experiment.nrhs,
                                      .matrix_is_read_only = true}) {
    const double entries = this->order() * static_cast<double>(experiment.nrhs);
    this->cost = {this->order() * entries, this->triangle_bytes() + 2 * entries * sizeof(T)};
    this->working_set /= 2;
  }

  static auto& routine(const Implementation& by) {
    return Forward ? by.routines<T>().forward_substitution : by.routines<T>().back_substitution;
  }

  void run(const Implementation& implementation) override {
    const Index n = this->n_;
    const char triangle = static_cast<char>(stored());
    this->for_each_call([&](Index call) {
      return routine(implementation)(triangle, 'N', n, this->nrhs_, this->a(call).data, n,
                                     this->b(call).data, n);
    });
  }

 private:
  // A file gives its own L or U. A singular one shows as a breakdown when that is used.
  static Matrix<T> mirrored_factor(const Matrix<T>& a) {
    Matrix<T> factors = a;
    std::vector<std::int32_t> pivots(a.rows);
    hotloop_set_variant("best");
    if (lu(factors.view(), pivots).code < 0) throw std::bad_alloc();
    for (Index i = 0; i < a.rows && Forward; ++i) factors(i, i) = 1;
    mirror(Forward ? Triangle::lower : Triangle::upper, factors);
    return factors;
  }

  // Rodinia's row-major upper triangle is our lower one.
  [[nodiscard]] Triangle stored() const {
    return this->original_layout_ && !Forward ? Triangle::lower : this->triangle_;
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    const auto& input = this->input(call);
    Measure worst = this->unchanged(call, [](Index, Index) { return true; });
    if (!worst.passed()) this->distrust_matrix();
    worst.keep_worst(Ratios<T>::solve(Operator<T>::triangular(input.a.view(), stored(), Forward),
                                      this->b(call), input.b.view()));
    return worst;
  }
};

template <Real T>
using ForwardWorkload = SubstitutionWorkload<T, true>;
template <Real T>
using BackWorkload = SubstitutionWorkload<T, false>;

}  // namespace hotloop
