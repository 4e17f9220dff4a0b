#include <optional>

#include "drivers/commands/commands.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/support/error.hpp"
#include "drivers/validation/validation.hpp"

namespace hotloop {
namespace {

// Made before the run, so that a file that cannot be written is refused at once.
std::optional<OutputFile> destination(const std::string& name, const ValidationRequest& request) {
  if (name.empty()) return std::nullopt;
  OutputFile file(name);
  file.protect(request.lapack);
  if (request.json) file.protect_json_output();
  return file;
}

int run(const ValidationRequest& request) {
  const std::optional<OutputFile> out = destination(request.out, request);
  const std::optional<OutputFile> junit = destination(request.junit, request);
  if (junit && request.junit == request.out) throw Refusal("--out and --junit name the same file");

  const Json result = run_validation(request);
  const std::string json = to_text(result) + "\n";
  fmt::print("{}", request.json ? json : validation_to_text(result));
  if (out) out->write(json);
  if (junit) junit->write(junit_document(validation_to_junit_suite(result, "hotloop")));
  return result["passed"] ? kSuccess : kFailureFound;
}

}  // namespace

Command validate_command() {
  return {"validate", "Check every kernel and variant, or any LAPACK, on hard cases",
          "hotloop validate --quick", with_options<ValidationRequest>(declare, run)};
}

}  // namespace hotloop
