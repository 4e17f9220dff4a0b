// Calls with one invalid argument, which must be refused by its number, with nothing changed.
#include <fmt/format.h>

#include "validate/dense_trial.hpp"
#include "validate/guarded.hpp"

namespace hotloop {
namespace {

template <Real T>
struct Arguments {
  char triangle = 'L';
  char other_letter = 'N';  // the diagonal, or the transposition
  Index m = 4, n = 4, nrhs = 2, lda = 4, ldb = 4;
  T* a = nullptr;
  T* b = nullptr;
  std::int32_t* pivots = nullptr;
};

template <Real T>
struct Signature {
  DenseKernel kernel;
  const char* routine;
  std::vector<std::string_view> parameters;
  Index (*invoke)(const Routines<T>&, const Arguments<T>&);
  bool in_lapack = true;
};

template <Real T>
std::vector<Signature<T>> signatures() {
  using R = const Routines<T>&;
  using A = const Arguments<T>&;
  const std::vector<std::string_view> substitution{"uplo", "diag", "n", "nrhs",
                                                   "a",    "lda",  "b", "ldb"};
  return {{DenseKernel::cholesky,
           "cholesky",
           {"uplo", "n", "a", "lda"},
           [](R r, A x) { return offered(r.cholesky)(x.triangle, x.n, x.a, x.lda); }},
          {DenseKernel::cholesky,
           "cholesky_solve",
           {"uplo", "n", "nrhs", "a", "lda", "b", "ldb"},
           [](R r, A x) {
             return offered(r.cholesky_solve)(x.triangle, x.n, x.nrhs, x.a, x.lda, x.b, x.ldb);
           }},
          {DenseKernel::lu,
           "lu",
           {"m", "n", "a", "lda", "pivots"},
           [](R r, A x) { return offered(r.lu)(x.m, x.n, x.a, x.lda, x.pivots); }},
          {DenseKernel::lu,
           "lu_solve",
           {"trans", "n", "nrhs", "a", "lda", "pivots", "b", "ldb"},
           [](R r, A x) {
             return offered(r.lu_solve)(x.other_letter, x.n, x.nrhs, x.a, x.lda, x.pivots, x.b,
                                        x.ldb);
           }},
          {DenseKernel::gaussian,
           "gaussian",
           {"n", "nrhs", "a", "lda", "b", "ldb"},
           [](R r, A x) { return r.gaussian(x.n, x.nrhs, x.a, x.lda, x.b, x.ldb); },
           false},
          {DenseKernel::forward_substitution, "forward_substitution", substitution,
           [](R r, A x) {
             return r.forward_substitution(x.triangle, x.other_letter, x.n, x.nrhs, x.a, x.lda, x.b,
                                           x.ldb);
           },
           false},
          {DenseKernel::back_substitution, "back_substitution", substitution,
           [](R r, A x) {
             return r.back_substitution(x.triangle, x.other_letter, x.n, x.nrhs, x.a, x.lda, x.b,
                                        x.ldb);
           },
           false}};
}

// Nothing for an array, which LAPACK does not check.
template <Real T>
std::optional<Arguments<T>> with_invalid(std::string_view parameter, Arguments<T> arguments) {
  if (parameter == "uplo") {
    arguments.triangle = 'X';
  } else if (parameter == "diag" || parameter == "trans") {
    arguments.other_letter = 'X';
  } else if (parameter == "m" || parameter == "n" || parameter == "nrhs") {
    (parameter == "m" ? arguments.m : parameter == "n" ? arguments.n : arguments.nrhs) = -1;
  } else if (parameter == "lda" || parameter == "ldb") {
    --(parameter == "lda" ? arguments.lda : arguments.ldb);
  } else {
    return std::nullopt;
  }
  return arguments;
}

template <Real T>
void call_wrongly(const Signature<T>& signature, Index number, Arguments<T> arguments,
                  Examination& exam) {
  if (!signature.in_lapack && exam.implementation().is_peer) {
    throw Unavailable("?trsm has no status to report an invalid argument");
  }
  const Layout layout;
  const auto matrix = Matrix<T>::generate(4, 4, [](Index i, Index j) { return i == j ? 9 : 1; });
  Guarded<T> a("A", matrix.view(), layout, 0);
  Guarded<T> b("B", matrix.view(), layout, 0);
  Guarded<std::int32_t> pivots("the pivots", std::vector{4, 4, 4, 4}, layout);
  a.freeze();
  b.freeze();
  pivots.freeze();
  arguments.a = a.data();
  arguments.b = b.data();
  arguments.pivots = pivots.data();
  exam.call(
      {kPrecisionName<T>, signature.routine,
       fmt::format("n={}, invalid {}", arguments.n, signature.parameters[number - 1]), layout},
      -number, [&] { return signature.invoke(exam.routines<T>(), arguments); });
  for (const Measure& kept : {a.untouched(), b.untouched(), pivots.untouched()}) exam.check(kept);
}

}  // namespace

template <Real T>
void add_argument_cases(std::vector<Case>& cases) {
  for (const Signature<T>& signature : signatures<T>()) {
    for (Index number = 1; number <= std::ssize(signature.parameters); ++number) {
      const std::string_view parameter = signature.parameters[number - 1];
      if (!with_invalid<T>(parameter, {})) continue;
      const Trial trial = [=](Examination& exam) {
        // A return for an empty matrix must not come before the checks.
        std::vector<Arguments<T>> shapes{{}, {.m = 0, .n = 0, .nrhs = 0, .lda = 1, .ldb = 1}};
        if (signature.parameters.front() == "m") shapes.push_back({.n = 2});
        for (const Arguments<T>& shape : shapes) {
          call_wrongly(signature, number, *with_invalid(parameter, shape), exam);
        }
      };
      cases.push_back(dense_case<T>(
          signature.kernel, fmt::format("{}/{}/{}", kInvalidArgument, signature.routine, parameter),
          [=] { return Trial(trial); }));
    }
  }
}

template void add_argument_cases<float>(std::vector<Case>&);
template void add_argument_cases<double>(std::vector<Case>&);

}  // namespace hotloop
