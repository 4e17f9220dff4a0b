#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "drivers/support/command_line.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

std::vector<std::string> variant_names_and_best();

// The real name of a variant or of "best". Refuses one that is unknown or cannot run here.
std::string resolve_variant(const std::string& name);

// The same, or a variant for the GPU. Only loading that shows whether it can run.
std::string resolve_any_variant(const std::string& name);

// What HOTLOOP_VARIANT forces, if it is set.
std::optional<std::string> forced_variant();

// A variant or peer that a command leaves out.
struct Skip {
  std::string what;
  std::string reason;
};

void to_json(Json& json, const Skip& skip);

// All the variants that run here, or only the forced one. Adds the others to `skipped`.
std::vector<std::string> default_variants(std::vector<Skip>& skipped);

// --variant and --threads, for the commands that run one variant.
struct Execution {
  std::string variant;
  std::int64_t threads = 0;  // all

  void declare(Flags& flags, const std::string& other_names = "");
  // Selects the variant and starts as many of the threads as OpenMP allows, with a warning if that
  // is not all. Returns the variant's real name.
  // NOLINTNEXTLINE(modernize-use-nodiscard): not every caller needs the name
  std::string start(bool may_warn = true) const;

  bool may_fork = true;  // to try the team first. Not all of MPI's networks survive that
};

}  // namespace hotloop
