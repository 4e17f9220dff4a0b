#include "drivers/commands/commands.hpp"
#include "drivers/validation/files.hpp"

namespace hotloop {
namespace {

int run(const ValidationRequest& request) {
  const auto [out, junit] = ValidationFiles(request);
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
