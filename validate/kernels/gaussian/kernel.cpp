#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
class GaussianWorkload : public DenseWorkload<T> {
 public:
  explicit GaussianWorkload(const Configuration& given)
      : DenseWorkload<T>(given, {.generate = diagonally_dominant_matrix<T>, .nrhs = 1}) {}

  static auto& routine(const Contender& by) { return by.routines<T>().gaussian; }

  // Rodinia's multipliers, and the transpose that is checked.
  static double memory_needed(const Configuration& given) {
    return DenseWorkload<T>::memory_for(given, 1, true);
  }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    this->for_each_call([&](Index call) {
      T* a = this->a(call).data;
      T* b = this->b(call).data;
      return this->original_layout_
                 ? contender.routines<T>().gaussian_rodinia(n, a, &multipliers_[call * n * n], b)
                 : routine(contender)(n, 1, a, n, b, n);
    });
  }

 private:
  // Rodinia's A is row-major, and its multipliers have an array of their own.
  void to_original_layout(Index call) override {
    const Index n = this->n_;
    multipliers_.resize(this->calls_per_batch * n * n);
    const ConstView<T> from = this->input(call).a;
    const MatrixView<T> to = this->a(call);
    const auto transpose_row = [&](Index i) {
      for (Index j = 0; j < n; ++j) to(j, i) = from(i, j);
      std::fill_n(&multipliers_[(call * n + i) * n], n, 0);
    };
#pragma omp parallel for if (n > 256)
    for (Index i = 0; i < n; ++i) transpose_row(i);
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    const auto input = this->input(call);
    const Matrix<T> u =
        this->original_layout_ ? Matrix<T>::transpose_of(this->a(call)) : Matrix<T>();
    return Ratios<T>::elimination(input.a, input.b,
                                  this->original_layout_ ? u.view() : this->a(call), this->b(call));
  }

  Array<T> multipliers_;
};

Cost gaussian_cost(const Configuration& given) {
  const double n = order_of(given);
  return {lu_flops(n) + n * (n - 1), 2 * n * (n + 1) * given.bytes_per_real()};
}

}  // namespace

CaseSource add_gaussian_cases;

std::vector<Kernel> gaussian_kernels() {
  return {{.name = "gaussian",
           .summary = "Elimination of A and b without pivoting, from Rodinia",
           .parameters = {kOrder},
           .user_matrices = Kernel::Matrices::any,
           .cost = gaussian_cost,
           .workload = workload_of<GaussianWorkload>(),
           .add_cases = add_gaussian_cases,
           .reference_function = "gaussian_rodinia",
           .calls_into = {"substitution"}}};
}

}  // namespace hotloop
