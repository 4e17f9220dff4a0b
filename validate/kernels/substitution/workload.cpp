#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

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

  static auto& routine(const Contender& by) {
    return Forward ? by.routines<T>().forward_substitution : by.routines<T>().back_substitution;
  }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    const char triangle = static_cast<char>(stored());
    this->for_each_call([&](Index call) {
      return routine(contender)(triangle, 'N', n, this->nrhs_, this->a(call).data, n,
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

  // Rodinia's row-major upper triangle is our lower one, of the same symmetric matrix.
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

}  // namespace

std::vector<BenchKernel> substitution_benchmarks() {
  return {
      timed_by<ForwardWorkload>(
          {.name = "forward_substitution", .usual_triangle = Triangle::lower, .takes_nrhs = true}),
      timed_by<BackWorkload>(
          {.name = "back_substitution", .usual_triangle = Triangle::upper, .takes_nrhs = true})};
}

}  // namespace hotloop
