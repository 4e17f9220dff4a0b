#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

const Parameter kRows{
    .name = "rows",
    .help = "Rows of lu's matrix, whose order then counts its columns; 0 is square",
    .defaults = {0},
    .least = 0,
    .loops_help = "rows of lu's matrix, if it is not square",
    .is_shape = true};

Index rows_of(const Configuration& given) {
  return given.value(kRows) > 0 ? given.value(kRows) : given.size();
}

template <Real T>
class LuWorkload : public DenseWorkload<T> {
 public:
  explicit LuWorkload(const Configuration& given)
      : DenseWorkload<T>(given, {.generate =
                                     [&](Index n, Random& random) {
                                       return random_matrix<T>(rows_of(given), n, random);
                                     },
                                 .rows = rows_of(given),
                                 .branches_on_data = true}) {}

  static double memory_needed(const Configuration& given) {
    return DenseWorkload<T>::memory_for(given, 1) * static_cast<double>(rows_of(given)) /
           order_of(given);
  }

  static auto& routine(const Contender& by) { return by.routines<T>().lu; }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    this->for_each_call([&](Index call) {
      return routine(contender)(this->rows_, n, this->a(call).data, this->rows_,
                                &this->pivots_[call * n]);
    });
  }

 private:
  [[nodiscard]] Measure check_call(Index call) const override {
    return Ratios<T>::lu(this->input(call).a, this->a(call), &this->pivots_[call * this->n_]);
  }
};

Cost lu_cost(const Configuration& given) {
  const double n = order_of(given);
  const auto m = static_cast<double>(rows_of(given));
  const double square = std::min(m, n);
  // A further row is divided by the pivots, and a further column is not.
  return {lu_flops(square) + (m - square) * n * n + (n - square) * m * (m - 1),
          2 * m * n * given.bytes_per_real()};
}

}  // namespace

CaseSource add_lu_cases;

std::vector<Kernel> lu_kernels() {
  return {{.name = "lu",
           .summary = "P A = L U, with partial pivoting",
           .parameters = {kOrder, kRows},
           .user_matrices = Kernel::Matrices::any,
           .cost = lu_cost,
           .workload = workload_of<LuWorkload>(),
           .add_cases = add_lu_cases,
           .lapack_routines = {"getrf", "getrs"},
           .calls_into = {"substitution"}}};
}

}  // namespace hotloop
