// --host-label: takes out of a result whatever tells whose machine it came from.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

class Flags;

void declare_host_label(Flags& flags, std::string& label);

class Anonymizer {
 public:
  // Knows this process's host and user. With an empty label, it changes nothing.
  explicit Anonymizer(std::string host_label);

  // One file: its last part, without the host's or the user's name.
  [[nodiscard]] std::string file(const std::string& path) const;

  // The same for every path in a message, a search path or a compiler's flags.
  [[nodiscard]] std::string text(const std::string& text) const;

  // The same for the files among the arguments of `bench`.
  [[nodiscard]] std::vector<std::string> arguments(std::vector<std::string> words) const;

  // Cleans the free text in a result's context. The suite's own words are left alone, since a host
  // may well be called cholesky.
  void clean(Json& context) const;

  // The same for machine_facts().
  void clean_machine(Json& facts) const;

 private:
  [[nodiscard]] std::string without_names(const std::string& text) const;
  void clean_strings(Json& value) const;

  std::string label_;
  std::vector<std::pair<std::string, std::string>> replacements_;  // the longest name first
};

}  // namespace hotloop
