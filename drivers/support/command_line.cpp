#include "drivers/support/command_line.hpp"

#include <hotloop/hotloop.h>
#include <CLI/CLI.hpp>

#include <cmath>
#include <iostream>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

std::vector<std::string> arguments;

template <class T>
void add_once(std::vector<T>& values, const T& value) {
  if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
}

// What may follow `previous` in a command: that flag's values, or else the flags.
std::vector<std::string> completions(const CLI::App& command, const std::string& previous,
                                     const Flags& flags) {
  const CLI::Option* flag =
      previous.starts_with('-') ? command.get_option_no_throw(previous) : nullptr;
  if (flag != nullptr && flag->get_expected_min() != 0) return flags.choices_of(previous);
  std::vector<std::string> words;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) words.push_back("--" + name);
    for (const std::string& name : option->get_snames()) words.push_back("-" + name);
  }
  return words;
}

int print_lines(const std::vector<std::string>& words) {
  for (const std::string& word : words) std::cout << word << '\n';
  return 0;
}

}  // namespace

std::int64_t parse_count(const std::string& flag, const std::string& text, std::int64_t least,
                         std::int64_t most) {
  const auto value = parse_number<std::int64_t>(text);
  if (!value || *value < least || *value > most) {
    throw Refusal("{} takes a whole number from {} to {}, not '{}'", flag, least, most, text);
  }
  return *value;
}

double parse_real(const std::string& flag, const std::string& text) {
  const auto value = parse_number<double>(text);
  if (!value || !std::isfinite(*value)) throw Refusal("{} takes a number, not '{}'", flag, text);
  return *value;
}

double parse_percentage(const std::string& flag, const std::string& text) {
  const double percent =
      parse_number<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))).value_or(0);
  if (percent > 0 && percent < 100) return percent / 100;
  throw Refusal("{} takes a percentage between 0 and 100, not '{}'", flag, text);
}

std::string parse_choice(const std::string& flag, const std::string& text,
                         const std::vector<std::string>& choices) {
  for (const std::string& choice : choices) {
    if (lowercase(choice) == lowercase(text)) return choice;
  }
  throw Refusal("unknown {} '{}'; the choices are {}", flag, text, join(choices));
}

void Flags::each(const std::string& names, const std::string& kind, const Handler& handler,
                 const std::string& help) {
  const std::string flag = split(names, ',').back();
  const auto take_values = [=](const CLI::results_t& values) {
    for (const std::string& value : values) handler(flag, value);
    return true;
  };
  CLI::Option* option = app_.add_option(names, take_values, help)->type_name(kind);
  if (names.starts_with('-')) {
    option->take_all();
  } else {
    option->required();
  }
}

void Flags::toggle(const std::string& names, bool& value, const std::string& help) {
  app_.add_flag(names, value, help);
}

void Flags::text(const std::string& names, const std::string& kind, std::string& value,
                 const std::string& help) {
  const auto handler = [&value](const std::string& flag, const std::string& given) {
    if (given.empty()) throw Refusal("{} is empty", flag);
    value = given;
  };
  each(names, kind, handler, help);
}

void Flags::choice(const std::string& names, std::string& value,
                   const std::vector<std::string>& choices, const std::string& help) {
  const auto handler = [&value, choices](const std::string& flag, const std::string& given) {
    value = parse_choice(flag, given, choices);
  };
  choices_[split(names, ',').back()] = choices;
  each(names, "NAME", handler, help + ": " + join(choices));
}

void Flags::count(const std::string& names, std::int64_t& value, std::int64_t least,
                  std::int64_t most, const std::string& help) {
  const auto handler = [=, &value](const std::string& flag, const std::string& given) {
    value = parse_count(flag, given, least, most);
  };
  each(names, "N", handler, help);
}

void Flags::real(const std::string& names, const std::string& kind, double& value,
                 const std::string& help) {
  const auto handler = [&value](const std::string& flag, const std::string& given) {
    value = parse_real(flag, given);
  };
  each(names, kind, handler, help);
}

void Flags::list(const std::string& names, const std::vector<std::string>& choices,
                 const Handler& handler, const std::string& help) {
  const auto take_words = [=](const std::string& flag, const std::string& given) {
    for (const std::string& word : split(given, ',')) {
      handler(flag, choices.empty() ? word : parse_choice(flag, word, choices));
    }
  };
  choices_[split(names, ',').back()] = choices;
  each(names, "LIST", take_words, choices.empty() ? help : help + ": " + join(choices));
}

void Flags::words(const std::string& names, std::vector<std::string>& values,
                  const std::vector<std::string>& choices, const std::string& help) {
  list(
      names, choices, [&values](auto&, const std::string& word) { add_once(values, word); }, help);
}

void Flags::counts(const std::string& names, std::vector<std::int64_t>& values, std::int64_t least,
                   std::int64_t most, const std::string& help) {
  const auto handler = [=, &values](const std::string& flag, const std::string& word) {
    add_once(values, parse_count(flag, word, least, most));
  };
  list(names, {}, handler, help);
}

void Flags::positions(const std::string& names, std::vector<std::int64_t>& values,
                      const std::vector<std::string>& choices, const std::string& help) {
  const auto handler = [=, &values](const std::string& /*flag*/, const std::string& word) {
    add_once<std::int64_t>(values, std::ranges::find(choices, word) - choices.begin());
  };
  list(names, choices, handler, help);
}

void Flags::others(std::vector<std::string>& values) {
  app_.allow_extras()->final_callback([&values, &app = app_] { values = app.remaining(); });
}

std::vector<std::string> Flags::choices_of(const std::string& flag) const {
  return choices_.contains(flag) ? choices_.at(flag) : std::vector<std::string>{};
}

int run_command_line(const std::vector<Command>& commands, int argc, char** argv,
                     const std::string& program) {
  arguments.assign(argv + 1, argv + argc);
  CLI::App app("Reference HPC kernels, timed and checked.", program);
  app.set_version_flag("--version", program + " " + hotloop_version());
  app.footer(
      fmt::format("Example:\n  {0} bench --kernel cholesky --size 500\n\n"
                  "'{0} COMMAND --help' has each command's flags.",
                  program));
  app.require_subcommand(1);

  const bool completing = argc > 1 && arguments[0] == kCompleteFlag;
  const std::size_t position = completing ? 1 : 0;
  const std::string chosen = position < arguments.size() ? arguments[position] : "";

  std::vector<std::string> names;
  std::map<std::string, Flags> flags;
  std::map<std::string, std::function<int()>> actions;
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    subcommand->footer("Example:\n  " + command.example);
    Flags& own = flags.try_emplace(command.name, *subcommand).first->second;
    actions[command.name] = command.declare(own);
    names.push_back(command.name);
    if (command.parses_itself && command.name == chosen) return actions[chosen]();
  }
  if (completing && argc == 2) {
    names.insert(names.end(), {"--help", "--version"});
    return print_lines(names);
  }
  if (completing) {
    if (!flags.contains(chosen)) return 0;
    return print_lines(
        completions(*app.get_subcommand(chosen), arguments.back(), flags.at(chosen)));
  }
  if (argc == 1) throw Refusal("a command is needed: {}", join(names));
  if (argv[1][0] != '-' && !actions.contains(argv[1])) {
    throw Refusal("unknown command '{}'; the choices are {}", argv[1], join(names));
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    if (!app.remaining().empty()) throw Refusal("unknown flag '{}'", app.remaining().front());
    throw Refusal("{}", error.what());
  }
  return actions.at(app.get_subcommands().front()->get_name())();
}

const std::vector<std::string>& command_arguments() { return arguments; }

}  // namespace hotloop
