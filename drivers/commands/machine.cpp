#include "drivers/bench/anonymizer.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr int kMachineFormat = 1;

struct MachineOptions {
  bool json = false;
  std::string host_label;
};

void declare_machine(Flags& flags, MachineOptions& options) {
  flags.toggle("--json", options.json, "Print JSON");
  declare_host_label(flags, options.host_label);
}

int run_machine(const MachineOptions& options) {
  Json facts = machine_facts();
  Anonymizer(options.host_label).clean_machine(facts);
  if (options.json) {
    Json document{{"format_version", kMachineFormat}};
    document.update(facts);
    fmt::print("{}\n", to_text(document));
    return kSuccess;
  }
  fmt::print("{}", describe_machine(facts));
  for (const auto& variant : facts["unavailable_variants"].items()) {
    fmt::print("{:<11}{}: {}\n", "Cannot run", variant.key(), variant.value().get<std::string>());
  }
  for (const Json& warning : facts["warnings"]) {
    fmt::print("{:<11}{}\n", "Warning", printable(warning.get<std::string>()));
  }
  return kSuccess;
}

}  // namespace

Command machine_command() {
  return {"machine", "Describe this machine, and whatever would spoil a measurement",
          "hotloop machine --json", with_options(declare_machine, run_machine)};
}

}  // namespace hotloop
