#include <cmath>

#include "drivers/commands/commands.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/files/matrix_output.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/solve/solution.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

constexpr int kFormatVersion = 1;

struct Options {
  std::string file;
  std::string rhs;
  std::vector<std::string> layout;
  std::vector<std::string> rhs_layout;
  std::string method = "auto";
  std::string precision = "f64";
  Execution execution;
  std::string out;
  bool json = false;
};

void declare(Flags& flags, Options& options) {
  flags.text(
      "FILE", "", options.file,
      "Matrix Market, .npy, a table or Rodinia's format, perhaps gzipped; - is standard input");
  flags.text("--rhs", "FILE", options.rhs, "b, unless FILE has its own (default: all ones)");
  flags.words("--layout", options.layout, layout_words(), "How to read FILE, if it is ambiguous");
  std::vector<std::string> table_words = layout_words();
  std::erase(table_words, "rodinia");
  flags.words("--rhs-layout", options.rhs_layout, table_words, "The same for --rhs");
  flags.choice("--method", options.method, {"auto", "cholesky", "lu", "gaussian"},
               "Method (default: auto)");
  flags.choice("--precision", options.precision, {"f32", "f64"}, "Precision (default: f64)");
  options.execution.declare(flags);
  flags.text("--out", "FILE", options.out,
             "Write x there: .mtx, .npy, .csv, .tsv or .txt, and .gz of each");
  flags.toggle("--json", options.json, "Print JSON");
}

std::optional<OutputFile> open_output(const Options& options) {
  if (options.out.empty()) return std::nullopt;
  check_output_name(options.out);
  OutputFile file(options.out == "-" ? "/dev/stdout" : options.out);
  for (const std::string& input : {options.file, options.rhs}) {
    file.protect(input == "-" ? "/dev/stdin" : input);
  }
  if (options.json) file.protect_json_output();
  return file;
}

template <Real T>
Json to_json(const Solution<T>& solution, Index n, const std::string& variant) {
  const bool solved = solution.column == 0;
  Json columns = Json::array();
  for (Index j = 0; j < solution.x.cols; ++j) {
    columns.push_back(std::vector<T>(&solution.x(0, j), &solution.x(0, j) + n));
  }
  const auto if_solved = [&](const Json& value) { return solved ? value : Json(); };
  return {{"format_version", kFormatVersion},
          {"status", solution.status},
          {"column", solved ? Json() : Json(solution.column)},
          {"n", n},
          {"method", solution.method},
          {"variant", variant},
          {"precision", kPrecisionName<T>},
          {"log_abs_det", if_solved(solution.log_abs_det)},
          {"det_sign", if_solved(solution.det_sign)},
          {"condition_estimate", if_solved(solution.condition)},
          {"residual_ratio", if_solved(solution.residual_ratio)},
          {"x", if_solved(columns.size() == 1 ? columns[0] : columns)}};
}

template <Real T>
void print_summary(const Solution<T>& solution, Index n, const std::string& variant, bool with_x) {
  fmt::print("status          {}\n", solution.status);
  fmt::print("n               {}\nmethod          {} ({}, {})\n", n, solution.method, variant,
             kPrecisionName<T>);
  if (solution.column != 0) return fmt::print("column          {}\n", solution.column);
  fmt::print("log |det|       {:.12g} (the determinant is {})\n", solution.log_abs_det,
             solution.det_sign > 0 ? "positive" : "negative");
  fmt::print("condition       about {:.2g}\n", solution.condition);
  fmt::print("residual ratio  {:.2g} (HPL's; passes below {:g})\n", solution.residual_ratio,
             kHplLimit);
  if (with_x) fmt::print("x\n{}", format_matrix(solution.x, ""));
}

template <Real T>
void explain(const Solution<T>& solution) {
  if (solution.status == "singular") {
    complain(
        fmt::format("the matrix is singular: the pivot of column {} is zero", solution.column));
  } else if (solution.column != 0) {
    complain(fmt::format("the pivot of column {} is {}; --method lu may succeed", solution.column,
                         solution.status == "zero_pivot" ? "zero" : "not positive"));
  } else if (solution.status == "inaccurate") {
    complain(fmt::format("x fails HPL's residual test, with a ratio of {:.3g}",
                         solution.residual_ratio));
  } else if (!std::isfinite(solution.log_abs_det)) {
    warn("the factors overflowed, so x cannot be trusted; scale the system down");
  } else if (!(solution.condition * kUnitRoundoff<T> < 1e-3)) {
    const double digits = std::floor(-std::log10(solution.condition * kUnitRoundoff<T>));
    warn(fmt::format(
        "the matrix is ill-conditioned (about {:.1e}), so x may have {}{}", solution.condition,
        digits >= 1 ? fmt::format("as few correct digits as {}", digits) : "no correct digits",
        std::same_as<T, float> ? "; try --precision f64" : ""));
  }
}

template <Real T>
int solve_in(const Options& options) {
  const std::string variant = options.execution.start();
  const std::optional<OutputFile> out = open_output(options);
  FileLayout rhs_layout = parse_layout("--rhs-layout", options.rhs_layout);
  const System<T> system =
      read_system<T>(options.file, 2, parse_layout("--layout", options.layout));
  const Index n = system.a.rows;
  rhs_layout.matrix_separator = system.separator;
  Matrix<T> b = options.rhs.empty() ? Matrix<T>(n, 1, 1)
                                    : read_right_hand_side<T>(options.rhs, n, rhs_layout);
  if (system.b) {
    if (!options.rhs.empty())
      warn(options.file + " has its own right-hand side, so --rhs is not used");
    b = *system.b;
  }

  const Solution<T> solution = solve_system(system.a, b, options.method);
  if (out && solution.column == 0) out->write(format_matrix(solution.x, options.out));
  if (options.json) {
    fmt::print("{}\n", to_text(to_json(solution, n, variant)));
  } else if (options.out != "-") {
    print_summary(solution, n, variant, !out);
  }
  explain(solution);
  return solution.status == "ok" ? kSuccess : kFailureFound;
}

int run(const Options& options) {
  if (options.file == "-" && options.rhs == "-") {
    throw Refusal("FILE and --rhs cannot both be standard input");
  }
  if (options.rhs.empty() && !options.rhs_layout.empty()) throw Refusal("--rhs-layout needs --rhs");
  return options.precision == "f32" ? solve_in<float>(options) : solve_in<double>(options);
}

}  // namespace

Command solve_command() {
  return {"solve", "Solve the linear system in a file, and check the solution",
          "hotloop solve matrix.mtx --rhs b.txt --out x.mtx", with_options(declare, run)};
}

}  // namespace hotloop
