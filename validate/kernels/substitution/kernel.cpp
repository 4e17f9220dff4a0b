#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

const Parameter kRightHandSides{.name = "nrhs",
                                .help = "Right-hand sides of the substitutions",
                                .loops_help = "right-hand sides of a substitution"};

template <Real T, bool Forward>
class SubstitutionWorkload : public DenseWorkload<T> {
 public:
  explicit SubstitutionWorkload(const Configuration& given)
      : DenseWorkload<T>(given, {.generate = positive_definite_matrix<T>,
                                 .from_file = mirrored_factor,
                                 .nrhs = given.value(kRightHandSides),
                                 .matrix_is_read_only = true}),
        triangle_(triangle_of(given)) {
    this->working_set /= 2;
  }

  static auto& routine(const Contender& by) {
    return Forward ? by.routines<T>().forward_substitution : by.routines<T>().back_substitution;
  }

  static double memory_needed(const Configuration& given) {
    return DenseWorkload<T>::memory_for(given, given.value(kRightHandSides));
  }

  void run(const Contender& contender) override {
    const Index n = this->n_;
    const char triangle = static_cast<char>(stored());
    this->for_each_call([&](Index call) {
      return routine(contender)(triangle, 'N', n, this->nrhs_, this->input(call).a.data, n,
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
    return this->original_layout_ && !Forward ? Triangle::lower : triangle_;
  }

  [[nodiscard]] Measure check_call(Index call) const override {
    const auto input = this->input(call);
    return Ratios<T>::solve(Operator<T>::triangular(input.a, stored(), Forward), this->b(call),
                            input.b);
  }

  Triangle triangle_;
};

template <Real T>
using ForwardWorkload = SubstitutionWorkload<T, true>;
template <Real T>
using BackWorkload = SubstitutionWorkload<T, false>;

Cost substitution_cost(const Configuration& given) {
  const double n = order_of(given);
  const double entries = n * static_cast<double>(given.value(kRightHandSides));
  return {n * entries, (n * (n + 1) / 2 + 2 * entries) * given.bytes_per_real()};
}

Kernel substitution(const char* name, const char* summary, Triangle usual,
                    const WorkloadFactory& workload, CaseSource* add_cases) {
  return {.name = name,
          .summary = summary,
          .parameters = {kOrder, stored_triangle(usual), kRightHandSides},
          .user_matrices = Kernel::Matrices::any,
          .cost = substitution_cost,
          .traffic_per_byte = 1,
          .workload = workload,
          .add_cases = add_cases,
          .lapack_routines = {"trsv", "trsm"},
          .is_in_blas = true};
}

}  // namespace

CaseSource add_forward_cases, add_back_cases;

std::vector<Kernel> substitution_kernels() {
  return {substitution("forward_substitution", "Solves L X = B, from the first row down",
                       Triangle::lower, workload_of<ForwardWorkload>(), add_forward_cases),
          substitution("back_substitution", "Solves U X = B, from the last row up", Triangle::upper,
                       workload_of<BackWorkload>(), add_back_cases)};
}

}  // namespace hotloop
