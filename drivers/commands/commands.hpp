#pragma once

#include <memory>

#include "drivers/support/command_line.hpp"

namespace hotloop {

Command bench_command();
Command check_command();
Command cholesky_command();
Command comd_command();
Command gaussian_command();
Command list_command();
Command machine_command();
Command solve_command();
Command validate_command();
std::vector<Command> python_commands();
// For the Python commands, which call them by names that no help lists.
std::vector<Command> internal_commands();
Command user_call_command();
Command user_offers_command();
int apply_rule(const std::string& name);

// A command whose flags fill an Options, which `run` then takes.
template <class Options>
std::function<std::function<int()>(Flags&)> with_options(void (*declare)(Flags&, Options&),
                                                         int (*run)(const Options&)) {
  return [=](Flags& flags) {
    const auto options = std::make_shared<Options>();
    declare(flags, *options);
    return [=] { return run(*options); };
  };
}

}  // namespace hotloop
