// A judged check, and the forms in which it is written.
#pragma once

#include "drivers/check/host.hpp"

namespace hotloop {

// The hosts that have the same finding, up to its value.
struct FindingGroup {
  std::string kind;
  std::string hosts;  // as a host list
  int count = 0;
  std::string message;
  // The settings in which all of them differ from the nodes that passed, such as "bios 2.1,
  // not 2.3".
  std::vector<std::string> settings;

  static void fields(auto& self, const auto& visit) {
    visit("kind", self.kind);
    visit("hosts", self.hosts);
    visit("count", self.count);
    visit("message", self.message);
    visit("settings", self.settings);
  }
};

struct CheckResult {
  Json context;  // the members of the document that tell how it was made
  std::vector<Host> hosts{};
  bool complete = false;

  [[nodiscard]] bool passed() const;
  [[nodiscard]] int status() const;
  // Faults first, and then the largest.
  [[nodiscard]] std::vector<FindingGroup> groups() const;

  [[nodiscard]] std::string to_json() const;
  [[nodiscard]] std::string to_text() const;
  [[nodiscard]] std::string to_prometheus() const;
  // Findings of speed count only once they have had their second look.
  [[nodiscard]] std::string drain_list(bool with_speed = true) const;
};

// As it stands in the document.
Json describe_host(const Host& host);

}  // namespace hotloop
