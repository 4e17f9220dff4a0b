#include "drivers/validation/rerun.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/installation.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// A name that is no file here is left to the loader's search.
std::string from_anywhere(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::exists(name, ignored) ? std::filesystem::absolute(name).string() : name;
}

// The loader has no way to quote its separators, so a path that would gain one stays relative.
std::string list_from_anywhere(std::vector<std::string> names, const char* separators) {
  for (std::string& name : names) {
    const std::string path = from_anywhere(name);
    if (path.find_first_of(separators) == std::string::npos) name = path;
  }
  return join(names, ":");
}

}  // namespace

std::string rerun_command(const ValidationRequest& request, const std::string& library,
                          const ValidationPlan::Run& run) {
  std::map<std::string, std::string> settings = steering_variables();
  settings["LD_PRELOAD"] = list_from_anywhere(preloads(), ": ");
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) {
    settings["LD_LIBRARY_PATH"] = list_from_anywhere(split(folders, ':'), ":;");
  }
  const Anonymizer anonymizer(request.host_label);
  std::string command;
  for (const auto& [name, value] : settings) {
    if (value.empty() || name != shell_quoted(name)) continue;
    command += fmt::format("{}={} ", name, shell_quoted(anonymizer.text(value)));
  }
  command +=
      fmt::format("{} validate {} --kernel {} --precision {} --threads {} --case {}",
                  shell_quoted(anonymizer.file(installation_folder() / "bin/hotloop")),
                  library.empty() ? "--variant " + run.contender
                                  : (request.is_user_variant ? "--user-variant " : "--lapack ") +
                                        shell_quoted(anonymizer.file(from_anywhere(library))),
                  run.one->kernel, run.one->precision, run.threads, run.one->name);
  if (request.timeout == ValidationRequest().timeout) return command;
  return fmt::format("{} --timeout {}", command, request.timeout);
}

}  // namespace hotloop
