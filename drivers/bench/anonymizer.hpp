// --host-label: takes out of a result whatever tells whose machine it came from.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

class Flags;

void declare_host_label(Flags& flags, std::string& label);

class Anonymizer {
 public:
  // Knows this process's host and user, and any other `hosts`. With an empty label, it changes
  // nothing. A study gives `folders`, each with its new name, and its other paths then stay.
  explicit Anonymizer(std::string host_label, std::vector<std::string> hosts = {},
                      const std::map<std::string, std::string>& folders = {});

  // One file: its last part, without the host's or the user's name.
  [[nodiscard]] std::string file(const std::string& path) const;

  // The same for every path in a message, a search path or a compiler's flags.
  [[nodiscard]] std::string text(const std::string& text) const;

  // In a listing, a name counts only as a part of a path: a user may be called root, or add.
  [[nodiscard]] std::string code(const std::string& text) const;

  // Cleans the files among the arguments of `bench`.
  [[nodiscard]] std::vector<std::string> arguments(std::vector<std::string> words) const;

  // Cleans the free text in a result's context. The suite's own words are left alone, since a host
  // may well be called cholesky.
  void clean(Json& context) const;

  // The same for machine_facts().
  void clean_machine(Json& facts) const;

  using Cleaner = std::string (Anonymizer::*)(const std::string&) const;
  void clean_strings(Json& value, Cleaner cleaner = &Anonymizer::text) const;

 private:
  using Replacements = std::vector<std::pair<std::string, std::string>>;  // the longest first

  [[nodiscard]] std::string without_folders(const std::string& text) const;
  [[nodiscard]] std::string without_names(const std::string& text,
                                          bool only_in_paths = false) const;

  std::string label_;
  Replacements names_;
  Replacements folders_;
};

}  // namespace hotloop
