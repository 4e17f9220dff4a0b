#include <cmath>

#include "drivers/commands/commands.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/files/matrix_output.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/files/token_reader.hpp"
#include "drivers/solve/accuracy.hpp"
#include "drivers/solve/solution.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

constexpr int kSolveFormat = 1;

struct SolveOptions {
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

void declare_solve(Flags& flags, SolveOptions& options) {
  flags.text(
      "FILE", "", options.file,
      "Matrix Market, .npy, a table or Rodinia's format, perhaps gzipped; - is standard input");
  flags.text("--rhs", "FILE", options.rhs, "b (default: FILE's own, else all ones)");
  flags.words("--layout", options.layout, layout_words(), "How to read FILE, if it is ambiguous");
  flags.words("--rhs-layout", options.rhs_layout, rhs_layout_words(), "The same for --rhs");
  flags.choice("--method", options.method, {"auto", "cholesky", "lu", "gaussian"},
               "Method (default: auto)");
  flags.choice("--precision", options.precision, {"f32", "f64"}, "Precision (default: f64)");
  options.execution.declare(flags);
  flags.text("--out", "FILE", options.out,
             "Write x there: .mtx, .npy, .csv, .tsv or .txt, and .gz of each");
  flags.toggle("--json", options.json, "Print JSON");
}

std::optional<OutputFile> open_output(const SolveOptions& options) {
  if (options.out.empty()) return std::nullopt;
  check_output_name(options.out);
  OutputFile file(options.out == "-" ? "/dev/stdout" : options.out);
  for (const std::string& input : {options.file, options.rhs}) {
    file.protect(input == "-" ? "/dev/stdin" : input);
  }
  if (options.json) file.protect_json_output();
  return file;
}

Json to_json(const Contents& contents) {
  return {{"format", contents.format},
          {"header", !contents.headings.empty()},
          {"row_names", !contents.row_names.empty()}};
}

template <Real T>
const char* source_of_b(const System<T>& system) {
  return system.rhs_contents ? "rhs" : system.has_own_b ? "matrix" : "ones";
}

template <Real T>
Json to_json(const System<T>& system, const Solution<T>& solution, const std::string& variant) {
  const Index n = system.a.rows;
  const bool solved = solution.column == 0;
  Json columns = Json::array();
  for (Index j = 0; j < solution.x.cols; ++j) {
    columns.push_back(std::vector<T>(&solution.x(0, j), &solution.x(0, j) + n));
  }
  const auto if_solved = [&](const Json& value) { return solved ? value : Json(); };
  return {{"format_version", kSolveFormat},
          {"status", solution.status},
          {"column", solved ? Json() : Json(solution.column)},
          {"n", n},
          {"nrhs", system.b.value().cols},
          {"matrix_file", to_json(system.contents)},
          {"rhs_file", system.rhs_contents ? to_json(*system.rhs_contents) : Json()},
          {"b_from", source_of_b(system)},
          {"matched_by_name", system.is_matched_by_name},
          {"method", solution.method},
          {"variant", variant},
          {"precision", kPrecisionName<T>},
          {"log_abs_det", if_solved(solution.log_abs_det)},
          {"det_sign", if_solved(solution.det_sign)},
          {"condition_estimate", if_solved(solution.condition)},
          {"residual_ratio", if_solved(solution.verdict.residual_ratio)},
          {"error_estimate", if_solved(solution.verdict.error)},
          {"x", if_solved(columns.size() == 1 ? columns[0] : columns)}};
}

std::string describe(const char* what, const std::vector<std::string>& labels) {
  constexpr std::size_t kLongest = 40;
  if (labels.empty()) return "";
  const auto shown = [](const std::string& label) {
    return "'" + printable(label.size() > kLongest ? excerpt(label) : label) + "'";
  };
  return fmt::format(", {} {}{}", what, shown(labels.front()),
                     labels.size() > 1 ? " to " + shown(labels.back()) : "");
}

std::string describe(const Contents& contents) {
  const std::string labels =
      describe("header", contents.headings) + describe("row names", contents.row_names);
  return contents.format + (contents.format == "table" && labels.empty() ? ", no labels" : labels) +
         (contents.mark.mark == ',' ? ", decimal commas" : "");
}

template <Real T>
void print_summary(const System<T>& system, const Solution<T>& solution, const std::string& variant,
                   bool with_x) {
  const Index n = system.a.rows;
  const Index nrhs = system.b.value().cols;
  fmt::print("status          {}\nn               {}\n", solution.status, n);
  fmt::print("matrix          {} x {} ({})\n", n, n, describe(system.contents));
  fmt::print("b               {} right-hand side{} ({}{})\n", nrhs, nrhs == 1 ? "" : "s",
             system.rhs_contents ? "--rhs: " + describe(*system.rhs_contents)
             : system.has_own_b  ? "from the matrix's file"
                                 : "all ones",
             system.is_matched_by_name ? ", matched by name" : "");
  fmt::print("method          {} ({}, {})\n", solution.method, variant, kPrecisionName<T>);
  if (solution.column != 0) return fmt::print("column          {}\n", solution.column);
  fmt::print("log |det|       {:.12g} (the determinant is {})\n", solution.log_abs_det,
             solution.det_sign > 0 ? "positive" : "negative");
  fmt::print("condition       about {:.2g}\n", solution.condition);
  fmt::print("residual ratio  {:.2g} (HPL's; passes below {:g})\n", solution.verdict.residual_ratio,
             kHplLimit);
  const double error = solution.verdict.error;
  fmt::print("error of x      {} (relative to its largest entry; passes below {:g})\n",
             std::isfinite(error) ? fmt::format("about {:.1g}", error) : "unbounded", kErrorLimit);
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
    complain(solution.verdict.fault);
  } else if (solution.verdict.error >= 1e-3) {
    warn(fmt::format(
        "the system is ill-conditioned: the error of x is about {:.1g} of its largest entry{}",
        solution.verdict.error, std::same_as<T, float> ? "; try --precision f64" : ""));
  }
}

template <Real T>
int solve_in(const SolveOptions& options) {
  const std::string variant = options.execution.start();
  const std::optional<OutputFile> out = open_output(options);
  std::optional<MatrixFile> rhs;
  if (!options.rhs.empty())
    rhs = file_at(options.rhs, parse_layout("--rhs-layout", options.rhs_layout));
  System<T> system =
      read_system<T>(file_at(options.file, parse_layout("--layout", options.layout)), 2, rhs);
  if (!system.b) system.b = Matrix<T>(system.a.rows, 1, 1);

  const Solution<T> solution = solve_system(system, options.method);
  const auto write = [&] {
    if (out && solution.column == 0) out->write(format_matrix(solution.x, options.out));
  };
  const auto print = [&] {
    if (options.json) return print_result(to_text(to_json(system, solution, variant)) + "\n");
    if (options.out != "-") print_summary(system, solution, variant, !out);
    flush_standard_output();
  };
  deliver({write, print});
  explain(solution);
  return solution.status == "ok" ? kSuccess : kFailureFound;
}

int run_solve(const SolveOptions& options) {
  if (options.file == "-" && options.rhs == "-") {
    throw Refusal("FILE and --rhs cannot both be standard input");
  }
  if (options.rhs.empty() && !options.rhs_layout.empty()) throw Refusal("--rhs-layout needs --rhs");
  return options.precision == "f32" ? solve_in<float>(options) : solve_in<double>(options);
}

}  // namespace

Command solve_command() {
  return {"solve", "Solve the linear system in a file, and check the solution",
          "hotloop solve matrix.mtx --rhs b.txt --out x.mtx",
          with_options(declare_solve, run_solve)};
}

}  // namespace hotloop
