#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
class CholeskyWorkload : public DenseWorkload<T> {
 public:
  explicit CholeskyWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = positive_definite_matrix<T>}) {
    const double n = this->order();
    this->cost = {n * (n + 1) * (2 * n + 1) / 6, 2 * this->triangle_bytes()};
    this->working_set /= 2;
  }

  static auto& routine(const Contender& by) { return by.routines<T>().cholesky; }

  void run(const Contender& contender) override {
    const char triangle = static_cast<char>(stored());
    this->for_each_call([&](Index call) {
      return routine(contender)(triangle, this->n_, this->a(call).data, this->n_);
    });
  }

 private:
  // PolyBench's row-major lower triangle is our upper one, of the same symmetric matrix.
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

}  // namespace

std::vector<BenchKernel> cholesky_benchmarks() {
  return {timed_by<CholeskyWorkload>(
      {.name = "cholesky", .usual_triangle = Triangle::lower, .needs_symmetry = true})};
}

}  // namespace hotloop
