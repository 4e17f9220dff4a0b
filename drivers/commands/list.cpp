#include "drivers/commands/commands.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/text.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

constexpr int kListFormat = 1;

void declare_list(Flags& flags, bool& json) { flags.toggle("--json", json, "Print JSON"); }

Json describe(const Parameter& parameter, bool is_size) {
  const auto as_typed = [&](const std::vector<Index>& values) {
    Json list = Json::array();
    for (const Index one : values) {
      list.push_back(parameter.words.empty() ? Json(one) : Json(parameter.words.at(one)));
    }
    return list;
  };
  return {{"name", parameter.name},
          {"is_size", is_size},
          {"flag", parameter.flag},
          {"help", parameter.help},
          {"defaults", as_typed(parameter.defaults)},
          {"range", parameter.words.empty() ? Json{parameter.least, parameter.most} : Json()},
          {"words", parameter.words},
          {"study_key", parameter.study_key},
          {"study_defaults", as_typed(parameter.study_defaults)},
          {"loops_default", as_typed({parameter.loops_default})[0]},
          {"loops_help", parameter.loops_help},
          {"axis", parameter.axis}};
}

void print_json() {
  Json kernels = Json::array();
  for (const Kernel& kernel : catalogue()) {
    Json parameters = Json::array();
    for (const Parameter& parameter : kernel.parameters) {
      parameters.push_back(describe(parameter, parameters.empty()));
    }
    kernels.push_back({{"name", kernel.name},
                       {"summary", kernel.summary},
                       {"parameters", parameters},
                       {"traffic_per_byte", kernel.traffic_per_byte},
                       {"reference_function", kernel.reference_function},
                       {"folder", kernel.folder},
                       {"calls_into", kernel.calls_into}});
  }
  fmt::print("{}\n", to_text({{"format_version", kListFormat}, {"kernels", kernels}}));
}

void print_text() {
  std::vector<std::string> paragraphs;
  for (const Kernel& kernel : catalogue()) {
    std::string text = fmt::format("{}: {}\n", kernel.name, kernel.summary);
    for (const Parameter& one : kernel.parameters) {
      const std::string choices = one.words.empty() ? "" : ": " + join(one.words);
      text += fmt::format("  {:<11} {}{} (default: {})\n", one.flag, one.help, choices,
                          one.text(one.defaults));
    }
    paragraphs.push_back(text);
  }
  fmt::print("{}", join(paragraphs, "\n"));
}

int run_list(const bool& json) {
  json ? print_json() : print_text();
  return kSuccess;
}

}  // namespace

Command list_command() {
  return {"list", "List the kernels, and the parameters of each", "hotloop list --json",
          with_options(declare_list, run_list)};
}

}  // namespace hotloop
