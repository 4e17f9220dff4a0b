#include "validate/dense_calls.hpp"

#include <fmt/format.h>

#include <cctype>

namespace hotloop {

template <Real T>
void DenseCase<T>::operator()(Examination& examination) const {
  if (breakdown != 0 && !kernel.peers_have_a_status && examination.contender().is_peer) {
    throw Unavailable(Unavailable::does_not_apply,
                      "?trsm has no status to report a zero on the diagonal");
  }
  for (const Layout& layout : layouts) {
    kernel.call_and_judge({*this, layout, examination});
    if (!examination.passed()) return;
  }
}

template <Real T>
char DenseCalls<T>::spelled(char capital) const {
  return layout.lowercase ? static_cast<char>(std::tolower(capital)) : capital;
}

template <Real T>
std::string DenseCalls<T>::sizes(const Guarded<T>& a, const Guarded<T>& b) const {
  return fmt::format("n={}, nrhs={}, lda={}, ldb={}", n, nrhs, a.ld(), b.ld());
}

template <Real T>
void DenseCalls<T>::call(const char* routine, std::string arguments,
                         const std::function<Index()>& invoke) const {
  const auto flops = static_cast<double>(problem.a.rows * n * (n + 2 * nrhs));
  exam.call({kPrecisionName<T>, routine, std::move(arguments), layout, flops}, prepared.breakdown,
            invoke);
}

template <Real T>
void DenseCalls<T>::solve(const char* routine, const std::string& letters,
                          const std::string& output, const Guarded<T>& a, bool transposed,
                          const std::function<Index(T*, Index)>& invoke) const {
  const RightHandSides<T>& sides = transposed ? problem.transposed : problem.direct;
  const Guarded<T> x("B", sides.b.view(), layout, layout.rhs_padding);
  call(routine, letters + ", " + sizes(a, x), [&] { return invoke(x.data(), x.ld()); });
  exam.check(x.untouched());
  exam.check(a.untouched());
  if (prepared.breakdown != 0) return;
  exam.judge(output, x.digest(), [&] {
    const Operator<T> matrix{problem.a.view(), prepared.kernel.part, false, transposed};
    Measure worst = Ratios<T>::solve(matrix, x.view(), sides.b.view());
    worst.keep_worst(distance_from(sides, x.view()));
    return worst;
  });
}

template <Real T>
Measure DenseCalls<T>::distance_from(const RightHandSides<T>& sides, ConstView<T> x) const {
  return problem.x_is_known_entrywise
             ? Ratios<T>::entries("X", x, sides.x.view())
             : Ratios<T>::forward_error(x, sides.x.view(), problem.condition);
}

template struct DenseCase<float>;
template struct DenseCase<double>;
template struct DenseCalls<float>;
template struct DenseCalls<double>;

}  // namespace hotloop
