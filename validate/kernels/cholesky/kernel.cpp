#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
class CholeskyWorkload : public DenseWorkload<T> {
 public:
  explicit CholeskyWorkload(const Configuration& given)
      : DenseWorkload<T>(given, {.generate = positive_definite_matrix<T>}),
        triangle_(triangle_of(given)) {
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
    return this->original_layout_ ? Triangle::upper : triangle_;
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    Measure worst = Ratios<T>::cholesky(this->input(call).a, stored(), this->a(call));
    worst.keep_worst(
        this->unchanged(call, [&](Index i, Index j) { return !in_triangle(stored(), i, j); }));
    return worst;
  }

  Triangle triangle_;
};

Cost cholesky_cost(const Configuration& given) {
  const double n = order_of(given);
  return {n * (n + 1) * (2 * n + 1) / 6, n * (n + 1) * given.bytes_per_real()};
}

}  // namespace

CaseSource add_cholesky_cases;

std::vector<Kernel> cholesky_kernels() {
  return {{.name = "cholesky",
           .summary = "A = L L^T of a positive definite matrix, from PolyBench",
           .parameters = {kOrder, stored_triangle(Triangle::lower)},
           .user_matrices = Kernel::Matrices::symmetric,
           .cost = cholesky_cost,
           .workload = workload_of<CholeskyWorkload>(),
           .add_cases = add_cholesky_cases,
           .lapack_routines = {"potrf", "potrs"},
           .calls_into = {"substitution"}}};
}

}  // namespace hotloop
