// PolyBench's cholesky. Its row-major lower triangle is our upper one: L(i, j) is a(j, i).
#include <map>
#include <numeric>

#include "drivers/commands/commands.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/solve/solution.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

const std::map<std::string, Index> kOrders{
    {"MINI", 40}, {"SMALL", 120}, {"MEDIUM", 400}, {"LARGE", 2000}, {"EXTRALARGE", 4000}};

struct CholeskyOptions {
  std::string dataset = "LARGE";
  std::string precision = "f64";
  bool dump = false;
  Execution execution;
};

void declare_cholesky(Flags& flags, CholeskyOptions& options) {
  flags.choice("--dataset", options.dataset, {"MINI", "SMALL", "MEDIUM", "LARGE", "EXTRALARGE"},
               "PolyBench's size (default: LARGE)");
  flags.toggle("--dump", options.dump, "Print the factor on standard error, as PolyBench does");
  flags.choice("--precision", options.precision, {"f32", "f64"}, "Precision (default: f64)");
  options.execution.declare(flags);
}

// L0 L0^T, where column j of L0 is 1 - j / n below a unit diagonal. A running sum gives the bits
// of PolyBench's O(n^3) product.
template <Real T>
Matrix<T> polybench_matrix(Index n) {
  Matrix<T> a(n, n);
  T sum = 0;
  for (Index j = 0; j < n; ++j) {
    const T entry = static_cast<T>(-j) / static_cast<T>(n) + 1;
    a(j, j) = sum + 1;
    for (Index i = j + 1; i < n; ++i) a(i, j) = a(j, i) = sum + entry;
    sum += entry * entry;
  }
  return a;
}

// PolyBench only reads its buffer, which then maps to one zero page and displaces nothing.
void flush_caches() {
  const std::vector<double> buffer(32770 * 1024 / sizeof(double), 1);
  [[maybe_unused]] const volatile double sum = std::accumulate(buffer.begin(), buffer.end(), 0.0);
}

template <Real T>
void dump(const Matrix<T>& factor) {
  const Index n = factor.rows;
  std::string text = "==BEGIN DUMP_ARRAYS==\nbegin dump: A";
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j <= i; ++j) {
      fmt::format_to(std::back_inserter(text), "{}{:.2f} ", (i * n + j) % 20 == 0 ? "\n" : "",
                     static_cast<double>(factor(j, i)));
    }
  }
  fmt::print(stderr, "{}\nend   dump: A\n==END   DUMP_ARRAYS==\n", text);
}

template <Real T>
int factor_in(const CholeskyOptions& options) {
  options.execution.start(!options.dump);  // the dump has standard error to itself
  const Index n = kOrders.at(options.dataset);
  require_memory(static_cast<double>(n * n) * 3 * sizeof(T), "dataset " + options.dataset);
  const Matrix<T> input = polybench_matrix<T>(n);
  Matrix<T> factor = input;
  flush_caches();

  Status status;
  fmt::print("{:.6f}\n", seconds_taken([&] { status = cholesky(Triangle::upper, factor.view()); }));
  if (options.dump) dump(factor);

  Measure worst = expect_status(breakdown_column(status));
  worst.keep_worst(Ratios<T>::cholesky(input.view(), Triangle::upper, factor.view()));
  if (worst.passed()) return kSuccess;
  complain("the factor is wrong: " + worst.describe());
  return kFailureFound;
}

int run_cholesky(const CholeskyOptions& options) {
  return options.precision == "f32" ? factor_in<float>(options) : factor_in<double>(options);
}

}  // namespace

Command cholesky_command() {
  return {"cholesky", "Stand in for PolyBench's cholesky",
          "hotloop cholesky --dataset MEDIUM --dump", with_options(declare_cholesky, run_cholesky)};
}

}  // namespace hotloop
