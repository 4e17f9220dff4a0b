#include "drivers/validation/rerun.hpp"

#include <fmt/format.h>

#include "drivers/bench/reproduction.hpp"

namespace hotloop {

std::string rerun_command(const ValidationRequest& request, const std::string& library,
                          const ValidationPlan::Run& run) {
  const Anonymizer anonymizer(request.host_label);
  std::string command =
      fmt::format("{}{} validate {} --kernel {} --precision {} --threads {} --case {}",
                  settings_to_repeat(anonymizer), program_to_repeat(anonymizer),
                  library.empty() ? "--variant " + run.contender
                                  : (request.is_user_variant ? "--user-variant " : "--lapack ") +
                                        library_to_repeat(library, anonymizer),
                  run.one->kernel, run.one->precision, run.threads, run.one->name);
  if (request.timeout == ValidationRequest().timeout) return command;
  return fmt::format("{} --timeout {}", command, request.timeout);
}

}  // namespace hotloop
