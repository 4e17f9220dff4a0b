#include "drivers/commands/commands.hpp"
#include "drivers/validation/files.hpp"

namespace hotloop {
namespace {

int run_validate(const ValidationRequest& request) {
  const ValidationFiles files(request);
  const Json result = run_validation(request);
  const std::string json = to_text(result) + "\n";
  files.deliver(request.json ? json : validation_to_text(result), json,
                junit_document(validation_to_junit_suite(result, "hotloop")));
  if (!result["failures"].empty()) return kFailureFound;
  if (!result["passed"]) throw Refusal("{}", first_unchecked(result));
  return kSuccess;
}

}  // namespace

Command validate_command() {
  return {"validate", "Check every kernel and variant, or any LAPACK, on hard cases",
          "hotloop validate --quick", with_options<ValidationRequest>(declare, run_validate)};
}

}  // namespace hotloop
