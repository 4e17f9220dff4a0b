#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
class LuWorkload : public DenseWorkload<T> {
 public:
  explicit LuWorkload(const Configuration& given)
      : DenseWorkload<T>(given, {.generate = generate, .branches_on_data = true}) {}

  static auto& routine(const Contender& by) { return by.routines<T>().lu; }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    this->for_each_call([&](Index call) {
      return routine(contender)(n, n, this->a(call).data, n, &this->pivots_[call * n]);
    });
  }

 private:
  static Matrix<T> generate(Index n, Random& random) { return random_matrix<T>(n, n, random); }

  [[nodiscard]] Measure check_call(Index call) const override {
    return Ratios<T>::lu(this->input(call).a, this->a(call), &this->pivots_[call * this->n_]);
  }
};

Cost cost(const Configuration& given) {
  const double n = order_of(given);
  return {lu_flops(n), 2 * n * n * given.bytes_per_real()};
}

}  // namespace

CaseSource add_lu_cases;

std::vector<Kernel> lu_kernels() {
  return {{.name = "lu",
           .summary = "P A = L U, with partial pivoting",
           .parameters = {kOrder},
           .user_matrices = Kernel::Matrices::any,
           .cost = cost,
           .workload = workload_of<LuWorkload>(),
           .add_cases = add_lu_cases,
           .lapack_routines = {"getrf", "getrs"},
           .calls_into = {"substitution"}}};
}

}  // namespace hotloop
