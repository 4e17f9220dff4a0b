#include "validate/dense_trial.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>

#include "validate/guarded.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

// The trial's calls in one layout.
template <Real T>
class Calls {
 public:
  Calls(const DenseTrial<T>& trial, const Layout& layout, Examination& examination)
      : trial_(trial), layout_(layout), exam_(examination) {}

  void cholesky(Triangle triangle) {
    const char uplo = spelled(static_cast<char>(triangle));
    const auto& factor = offered(routines_.cholesky);
    Guarded<T> a("A", problem_.a.view(), layout_, layout_.matrix_padding, {triangle});
    call("cholesky", fmt::format("'{}', n={}, lda={}", uplo, n_, a.ld()), trial_.breakdown,
         [&] { return factor(uplo, n_, a.data(), a.ld()); });
    exam_.check(a.untouched());
    if (trial_.breakdown != 0) return;
    const std::string name = name_of(triangle);
    exam_.judge(name, a.digest(), [&] {
      Measure worst = Ratios<T>::cholesky(problem_.a.view(), triangle, a.view());
      worst.keep_worst(Ratios<T>::entries("A", a.view(), problem_.factors.view(), triangle));
      return worst;
    });

    const auto& routine = routines_.cholesky_solve;
    if (!routine || !exam_.passed()) return;
    a.freeze();
    solve("cholesky_solve", fmt::format("'{}'", uplo), name + " x", a, false,
          [&](T* b, Index ldb) { return routine(uplo, n_, nrhs_, a.data(), a.ld(), b, ldb); });
  }

  void lu() {
    const Index m = problem_.a.rows;
    const auto& factor = offered(routines_.lu);
    Guarded<T> a("A", problem_.a.view(), layout_, layout_.matrix_padding);
    Guarded<std::int32_t> pivots("the pivots", std::vector(std::min(m, n_), -1), layout_);
    call("lu", fmt::format("m={}, n={}, lda={}", m, n_, a.ld()), trial_.breakdown,
         [&] { return factor(m, n_, a.data(), a.ld(), pivots.data()); });
    exam_.check(a.untouched());
    exam_.check(pivots.untouched());
    exam_.judge("factors", a.digest() ^ pivots.digest(), [&] {
      Measure worst = expect_pivots(pivots.data(), problem_.pivots);
      worst.keep_worst(Ratios<T>::lu(problem_.a.view(), a.view(), pivots.data()));
      worst.keep_worst(Ratios<T>::entries("A", a.view(), problem_.factors.view()));
      return worst;
    });

    const auto& routine = routines_.lu_solve;
    if (!routine || trial_.breakdown != 0 || m != n_ || !exam_.passed()) return;
    a.freeze();
    pivots.freeze();
    for (const char capital : {'N', 'T', 'C'}) {
      const char trans = spelled(capital);
      const bool transposed = capital != 'N';
      solve("lu_solve", fmt::format("'{}'", trans), transposed ? "transposed x" : "x", a,
            transposed, [&](T* b, Index ldb) {
              return routine(trans, n_, nrhs_, a.data(), a.ld(), pivots.data(), b, ldb);
            });
      exam_.check(pivots.untouched());
    }
  }

  void gaussian() {
    const auto& eliminate = offered(routines_.gaussian);
    const Guarded<T> a("A", problem_.a.view(), layout_, layout_.matrix_padding);
    const Guarded<T> b("B", problem_.direct.b.view(), layout_, layout_.rhs_padding);
    call("gaussian", sizes(a, b), trial_.breakdown,
         [&] { return eliminate(n_, nrhs_, a.data(), a.ld(), b.data(), b.ld()); });
    exam_.check(a.untouched());
    exam_.check(b.untouched());
    if (trial_.breakdown != 0) return;
    exam_.judge("factors", a.digest() ^ b.digest(), [&] {
      const Matrix<T> x = Ratios<T>::back_substitute(a.view(), b.view());
      Measure worst = Ratios<T>::lu(problem_.a.view(), a.view(), nullptr);
      worst.keep_worst(Ratios<T>::entries("A", a.view(), problem_.factors.view()));
      worst.keep_worst(Ratios<T>::hpl({problem_.a.view()}, x.view(), problem_.direct.b.view()));
      worst.keep_worst(distance_from(problem_.direct, x.view()));
      return worst;
    });
  }

  void substitution(Triangle stored) {
    const bool forward = trial_.kernel == DenseKernel::forward_substitution;
    const auto& routine =
        offered(forward ? routines_.forward_substitution : routines_.back_substitution);
    const bool as_given = forward == (stored == Triangle::lower);
    const Matrix<T> transposed = as_given ? Matrix<T>() : Matrix<T>::transpose_of(problem_.a);
    Guarded<T> a("A", (as_given ? problem_.a : transposed).view(), layout_, layout_.matrix_padding,
                 {stored, trial_.unit_diagonal});
    a.freeze();
    const char uplo = spelled(static_cast<char>(stored));
    const char diag = spelled(trial_.unit_diagonal ? 'U' : 'N');
    solve(
        name_of(trial_.kernel), fmt::format("'{}', '{}'", uplo, diag), name_of(stored), a, false,
        [&](T* b, Index ldb) { return routine(uplo, diag, n_, nrhs_, a.data(), a.ld(), b, ldb); });
  }

 private:
  [[nodiscard]] char spelled(char capital) const {
    return layout_.lowercase ? static_cast<char>(std::tolower(capital)) : capital;
  }

  [[nodiscard]] std::string sizes(const Guarded<T>& a, const Guarded<T>& b) const {
    return fmt::format("n={}, nrhs={}, lda={}, ldb={}", n_, nrhs_, a.ld(), b.ld());
  }

  void call(const char* routine, std::string arguments, Index status,
            const std::function<Index()>& invoke) {
    const auto flops = static_cast<double>(problem_.a.rows * n_ * (n_ + 2 * nrhs_));
    exam_.call({kPrecisionName<T>, routine, std::move(arguments), layout_, flops}, status, invoke);
  }

  [[nodiscard]] Measure distance_from(const RightHandSides<T>& sides, ConstView<T> x) const {
    return problem_.x_is_known_entrywise
               ? Ratios<T>::entries("X", x, sides.x.view())
               : Ratios<T>::forward_error(x, sides.x.view(), problem_.condition);
  }

  // Judges what `invoke` makes of B as a solution of A X = B, or of A^T X = B.
  void solve(const char* routine, const std::string& letters, const std::string& output,
             const Guarded<T>& a, bool transposed, const std::function<Index(T*, Index)>& invoke) {
    const RightHandSides<T>& sides = transposed ? problem_.transposed : problem_.direct;
    const Guarded<T> x("B", sides.b.view(), layout_, layout_.rhs_padding);
    call(routine, letters + ", " + sizes(a, x), trial_.breakdown,
         [&] { return invoke(x.data(), x.ld()); });
    exam_.check(x.untouched());
    exam_.check(a.untouched());
    if (trial_.breakdown != 0) return;
    exam_.judge(output, x.digest(), [&] {
      Operator<T> matrix{problem_.a.view(), Operator<T>::full, false, transposed};
      if (trial_.kernel == DenseKernel::forward_substitution) matrix.part = Operator<T>::lower;
      if (trial_.kernel == DenseKernel::back_substitution) matrix.part = Operator<T>::upper;
      Measure worst = Ratios<T>::solve(matrix, x.view(), sides.b.view());
      worst.keep_worst(distance_from(sides, x.view()));
      return worst;
    });
  }

  const DenseTrial<T>& trial_;
  const Layout& layout_;
  Examination& exam_;
  const Problem<T>& problem_ = trial_.problem;
  const Routines<T>& routines_ = exam_.routines<T>();
  Index n_ = problem_.a.cols;
  Index nrhs_ = problem_.direct.b.cols;
};

}  // namespace

const char* name_of(DenseKernel kernel) {
  constexpr std::array kNames{"cholesky", "lu", "gaussian", "forward_substitution",
                              "back_substitution"};
  return kNames.at(static_cast<std::size_t>(kernel));
}

template <Real T>
void DenseTrial<T>::operator()(Examination& examination) const {
  for (const Layout& layout : layouts) {
    Calls<T> calls(*this, layout, examination);
    if (kernel == DenseKernel::lu) {
      calls.lu();
    } else if (kernel == DenseKernel::gaussian) {
      calls.gaussian();
    } else {
      const auto run =
          kernel == DenseKernel::cholesky ? &Calls<T>::cholesky : &Calls<T>::substitution;
      (calls.*run)(Triangle::lower);
      if (examination.passed()) (calls.*run)(Triangle::upper);
    }
    if (!examination.passed()) return;
  }
}

template struct DenseTrial<float>;
template struct DenseTrial<double>;

}  // namespace hotloop
