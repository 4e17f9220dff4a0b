#include "drivers/bench/reproduction.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "drivers/machine/facts.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/command_line.hpp"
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

std::string recorded_command(std::string program, const Anonymizer& anonymizer) {
  for (const std::string& argument : anonymizer.arguments(command_arguments())) {
    program += " " + shell_quoted(argument);
  }
  return program;
}

std::string settings_to_repeat(const Anonymizer& anonymizer) {
  std::map<std::string, std::string> settings = steering_variables();
  settings["LD_PRELOAD"] = list_from_anywhere(preloads(), ": ");
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) {
    settings["LD_LIBRARY_PATH"] = list_from_anywhere(split(folders, ':'), ":;");
  }
  std::string command;
  for (const auto& [name, value] : settings) {
    if (value.empty() || name != shell_quoted(name)) continue;
    command += fmt::format("{}={} ", name, shell_quoted(anonymizer.text(value)));
  }
  return command;
}

std::string program_to_repeat(const Anonymizer& anonymizer) {
  return shell_quoted(anonymizer.file(installation_folder() / "bin/hotloop"));
}

std::string library_to_repeat(const std::string& name, const Anonymizer& anonymizer) {
  return shell_quoted(anonymizer.file(from_anywhere(name)));
}

}  // namespace hotloop
