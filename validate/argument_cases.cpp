#include "validate/argument_cases.hpp"

#include <fmt/format.h>

namespace hotloop {
namespace {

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
  } else if (parameter == "stride") {
    arguments.n = arguments.lda = arguments.count = 2;
    arguments.stride = 3;
  } else if (parameter == "count") {
    arguments.count = -1;
  } else {
    return std::nullopt;
  }
  return arguments;
}

template <Real T>
void call_wrongly(const Signature<T>& signature, Index number, Arguments<T> arguments,
                  Examination& exam) {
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
void add_invalid_arguments(const DenseCases<T>& list, const Signature<T>& signature) {
  for (Index number = 1; number <= std::ssize(signature.parameters); ++number) {
    const std::string_view parameter = signature.parameters[number - 1];
    if (!with_invalid<T>(parameter, {})) continue;
    const PreparedCase prepared = [=, kernel = list.kernel](Examination& exam) {
      if (!kernel.peers_have_a_status && exam.contender().is_peer) {
        throw Unavailable(Unavailable::does_not_apply,
                          "?trsm has no status to report an invalid argument");
      }
      // A return for an empty matrix must not come before the checks.
      std::vector<Arguments<T>> shapes{{}, {.m = 0, .n = 0, .nrhs = 0, .lda = 1, .ldb = 1}};
      if (signature.parameters.front() == "m") shapes.push_back({.n = 2});
      for (const Arguments<T>& shape : shapes) {
        call_wrongly(signature, number, *with_invalid(parameter, shape), exam);
      }
    };
    list.add(fmt::format("invalid_argument/{}/{}", signature.routine, parameter),
             [=] { return PreparedCase(prepared); });
    list.cases.back().invalid_argument = number;
  }
}

template void add_invalid_arguments(const DenseCases<float>&, const Signature<float>&);
template void add_invalid_arguments(const DenseCases<double>&, const Signature<double>&);

}  // namespace hotloop
