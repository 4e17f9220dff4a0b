// Rodinia's gaussian, in single precision.
#include <cmath>
#include <utility>

#include "drivers/commands/commands.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/solve/solution.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"

namespace hotloop {
namespace {

constexpr const char* kOpeningLine = "WG size of kernel 1 = 512, WG size of kernel 2= 4 X 4\n";
constexpr int kCopies = 3;  // the input, A and the multipliers

struct GaussianOptions {
  std::string file;
  Index size = 0;
  bool quiet = false;
  Execution execution;
};

void declare_gaussian(Flags& flags, GaussianOptions& options) {
  flags.text("-f", "FILE", options.file, "Read n, A by rows, and b from this file");
  flags.count("-s", options.size, 1, INT32_MAX, "Generate Rodinia's system of this order");
  flags.toggle("-q", options.quiet, "Do not print the matrices and the solution");
  options.execution.declare(flags);
}

System<float> generated_system(Index n) {
  require_memory(std::pow(n, 2) * kCopies * sizeof(float), fmt::format("-s {}", n));
  // The rounded double exponential is the same with every C library, and expf is not.
  std::vector<float> by_distance(n);
  for (Index d = 0; d < n; ++d) {
    const double exponent = -0.01F * static_cast<float>(d);
    by_distance[d] = 10 * static_cast<float>(std::exp(exponent));
  }
  if (n > 4300) warn("above n = 4300 this system meets subnormal numbers, which can be slow");
  return {.a = Matrix<float>::generate(
              n, n, [&](Index i, Index j) { return by_distance[std::abs(i - j)]; }),
          .b = Matrix<float>(n, 1, 1)};
}

// The state after ForwardSub. Rodinia's own layout is row-major, with the multipliers apart.
struct Elimination {
  Contender by;
  bool rodinia_layout = by.is_reference;
  Matrix<float> a = {};
  Matrix<float> multipliers = {};
  Matrix<float> b = {};
  Status status = {};
  double kernel_seconds = 0;

  void run(const System<float>& system) {
    const Index n = system.a.rows;
    a = rodinia_layout ? Matrix<float>::transpose_of(system.a) : system.a;
    b = system.b.value();
    if (rodinia_layout) multipliers = Matrix<float>(n, n);
    kernel_seconds = seconds_taken([&] {
      status.code = rodinia_layout
                        ? by.f32.gaussian_rodinia(n, a.entries.data(), multipliers.entries.data(),
                                                  b.entries.data())
                        : by.f32.gaussian(n, 1, a.entries.data(), n, b.entries.data(), n);
    });
    if (by.gpu) kernel_seconds = by.gpu->take().kernels;
  }

  [[nodiscard]] float eliminated(Index i, Index j) const {
    if (rodinia_layout) return a(j, i);
    return i <= j ? a(i, j) : 0;
  }
  [[nodiscard]] float multiplier(Index i, Index j) const {
    if (rodinia_layout) return multipliers(j, i);
    return i > j ? a(i, j) : 0;
  }

  Factors<float> take_factors() {
    for (Index j = 0; rodinia_layout && j < a.cols; ++j) {
      for (Index i = j + 1; i < a.rows; ++i) a(j, i) = std::exchange(a(i, j), multipliers(j, i));
    }
    return {std::move(a), false};
  }
};

template <class Entry>
void print_matrix(const char* title, Index n, const Entry& entry) {
  std::printf("%s: \n", title);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) std::printf("%8.2f ", entry(i, j));
    std::printf("\n");
  }
  std::printf("\n");
}

void print_vector(const char* title, const Matrix<float>& values) {
  std::printf("%s: \n", title);
  for (const float value : values.entries) std::printf("%.2f ", value);
  std::printf("\n\n");
}

// With a GPU, the host still does the back substitution, as in Rodinia.
Contender choose_contender(Execution execution) {
  const GpuContender* on_gpu = execution.variant.empty()
                                   ? nullptr
                                   : find_gpu_contender(resolve_any_variant(execution.variant));
  if (on_gpu == nullptr) return our_variant(execution.start());
  Contender contender = load_on_gpu(*on_gpu).contender;
  execution.variant = contender.is_reference ? "reference" : "";
  execution.start();
  // CUDA loads a kernel at its first launch, which is no part of either time.
  Elimination{contender}.run(generated_system(2));
  return contender;
}

int run_gaussian(const GaussianOptions& options) {
  if (command_arguments().size() == 1) {
    fmt::print(
        "{}Usage: hotloop gaussian (-f FILE | -s N) [-q] [--variant NAME]\n"
        "'hotloop gaussian --help' has more.\n",
        kOpeningLine);
    return kSuccess;
  }
  if (options.file.empty() == (options.size == 0)) throw Refusal("give either -f FILE or -s N");
  Elimination result{choose_contender(options.execution)};
  const System<float> system =
      options.file.empty()
          ? generated_system(options.size)
          : read_system<float>(options.file, kCopies, parse_layout("", {"rodinia"}));
  const Index n = system.a.rows;
  fmt::print("{}{}", kOpeningLine,
             options.file.empty()
                 ? fmt::format("Create matrix internally in parse, size = {} \n", n)
                 : fmt::format("Read file from {} \n", printable(options.file)));

  const double total_seconds = seconds_taken([&] { result.run(system); });
  if (const Index column = breakdown_column(result.status)) {
    refuse_any_underflow(system);
    complain(fmt::format("zero pivot at column {}; 'hotloop solve' can swap rows", column));
    return kFailureFound;
  }
  Matrix<float> x = result.b;
  breakdown_column(back_substitution(result.rodinia_layout ? Triangle::lower : Triangle::upper,
                                     Diagonal::stored, result.a.view(), x.view()));

  if (!options.quiet) {
    print_matrix("Matrix m is", n, [&](Index i, Index j) { return result.multiplier(i, j); });
    print_matrix("Matrix a is", n, [&](Index i, Index j) { return result.eliminated(i, j); });
    print_vector("Array b is", result.b);
    print_vector("The final solution is", x);
  }
  std::printf("\nTime total (including memory transfers)\t%f sec\n", total_seconds);
  std::printf("Time for CUDA kernels:\t%f sec\n", result.kernel_seconds);

  const Verdict verdict = judge(system, x, result.take_factors());
  if (verdict.fault.empty()) return kSuccess;
  complain("the solution is inaccurate: " + verdict.fault +
           "; 'hotloop solve' can swap rows, and works in f64");
  return kFailureFound;
}

}  // namespace

Command gaussian_command() {
  return {"gaussian", "Stand in for Rodinia's gaussian", "hotloop gaussian -s 1024 -q",
          with_options(declare_gaussian, run_gaussian)};
}

}  // namespace hotloop
