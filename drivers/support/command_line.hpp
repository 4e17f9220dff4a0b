// A command's flags. CLI11 does the parsing, behind this header because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace hotloop {

// Each of these refuses a bad value with the name of its flag.
std::int64_t parse_count(const std::string& flag, const std::string& text, std::int64_t least,
                         std::int64_t most);
double parse_real(const std::string& flag, const std::string& text);
// As a share, which lies strictly between 0 and 1.
double parse_percentage(const std::string& flag, const std::string& text);
std::string parse_choice(const std::string& flag, const std::string& text,
                         const std::vector<std::string>& choices);

// `names` is as CLI11 takes it: "--size", "-x,--nx", or "FILE" for a positional argument.
class Flags {
 public:
  using Handler = std::function<void(const std::string& flag, const std::string& value)>;

  explicit Flags(CLI::App& app) : app_(app) {}

  void toggle(const std::string& names, bool& value, const std::string& help);
  void text(const std::string& names, const std::string& kind, std::string& value,
            const std::string& help);
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void count(const std::string& names, std::int64_t& value, std::int64_t least, std::int64_t most,
             const std::string& help);
  void real(const std::string& names, const std::string& kind, double& value,
            const std::string& help);

  // Comma-separated, and without repeats. With no `choices`, any word is taken.
  void words(const std::string& names, std::vector<std::string>& values,
             const std::vector<std::string>& choices, const std::string& help);
  void counts(const std::string& names, std::vector<std::int64_t>& values, std::int64_t least,
              std::int64_t most, const std::string& help);
  // As `words`, but gives each one's position among the choices.
  void positions(const std::string& names, std::vector<std::int64_t>& values,
                 const std::vector<std::string>& choices, const std::string& help);

  // Calls `handler` each time that the flag is given.
  void each(const std::string& names, const std::string& kind, const Handler& handler,
            const std::string& help);

  // Collects the arguments that no flag takes, which are otherwise refused.
  void others(std::vector<std::string>& values);

  // For shell completion: the values that a flag is known to take.
  void suggest(const std::string& flag, const std::vector<std::string>& values) {
    choices_[flag] = values;
  }
  [[nodiscard]] std::vector<std::string> choices_of(const std::string& flag) const;

 private:
  // Calls `handler` with each of a comma-separated list's words.
  void list(const std::string& names, const std::vector<std::string>& choices,
            const Handler& handler, const std::string& help);

  CLI::App& app_;
  std::map<std::string, std::vector<std::string>> choices_;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  // Declares the flags, and returns what to run once they are parsed.
  std::function<std::function<int()>(Flags&)> declare;
  // It reads command_arguments() itself, --help included.
  bool parses_itself = false;
};

// `PROGRAM --complete [COMMAND PREVIOUS_WORD]` lists what may come next, for scripts/completion/.
inline constexpr const char* kCompleteFlag = "--complete";

// Returns the exit status.
int run_command_line(const std::vector<Command>& commands, int argc, char** argv,
                     const std::string& program = "hotloop");

// The arguments of this process, from the command's name on.
const std::vector<std::string>& command_arguments();

}  // namespace hotloop
