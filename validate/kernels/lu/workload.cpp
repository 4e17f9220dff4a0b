#include "validate/dense_workload.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

template <Real T>
class LuWorkload : public DenseWorkload<T> {
 public:
  explicit LuWorkload(const Experiment& experiment)
      : DenseWorkload<T>(experiment, {.generate = generate, .branches_on_data = true}) {
    this->cost = {this->lu_flops(), 2 * this->order() * this->order() * sizeof(T)};
  }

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
    return Ratios<T>::lu(this->input(call).a.view(), this->a(call),
                         &this->pivots_[call * this->n_]);
  }
};

}  // namespace

std::vector<BenchKernel> lu_benchmarks() { return {timed_by<LuWorkload>({.name = "lu"})}; }

}  // namespace hotloop
