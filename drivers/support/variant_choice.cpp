#include "drivers/support/variant_choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "drivers/machine/team.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "validate/contender.hpp"

namespace hotloop {

std::string resolve_variant(const std::string& name) {
  std::string variant = resolve_any_variant(name);
  if (find_gpu_contender(variant) != nullptr) refuse_gpu(variant);
  return variant;
}

std::vector<std::string> variant_names_and_best() {
  std::vector<std::string> names = variant_names();
  names.emplace_back("best");
  return names;
}

std::string resolve_any_variant(const std::string& name) {
  std::vector<std::string> choices = variant_names_and_best();
  for (const std::string& on_gpu : gpu_contender_names(false)) choices.push_back(on_gpu);
  std::string variant = parse_choice("variant", name, choices);
  if (find_gpu_contender(variant) != nullptr) return variant;
  if (variant == "best") return runnable_variant_names().back();
  if (const char* obstacle = hotloop_variant_obstacle(variant.c_str())) {
    throw Refusal("variant {} cannot run here: {}", variant, obstacle);
  }
  return variant;
}

std::optional<std::string> forced_variant() {
  const char* name = std::getenv("HOTLOOP_VARIANT");
  if (name == nullptr || *name == '\0') return std::nullopt;
  if (const char* obstacle = hotloop_variant_obstacle(name)) {
    throw Refusal("HOTLOOP_VARIANT={} cannot be used: {}", name, obstacle);
  }
  return resolve_variant(name);
}

void to_json(Json& json, const Skip& skip) {
  json = {{"what", skip.what}, {"reason", skip.reason}};
}

std::vector<std::string> default_variants(std::vector<Skip>& skipped) {
  const std::optional<std::string> forced = forced_variant();
  std::vector<std::string> variants;
  for (const std::string& name : built_variant_names()) {
    if (const char* obstacle = hotloop_variant_obstacle(name.c_str())) {
      skipped.push_back({name, obstacle});
    } else if (forced && name != *forced) {
      skipped.push_back({name, "HOTLOOP_VARIANT forces " + *forced});
    } else {
      variants.push_back(name);
    }
  }
  return variants;
}

void Execution::declare(Flags& flags, const std::string& other_names) {
  flags.text("--variant", "NAME", variant,
             join(variant_names()) + ", or best (the default)" + other_names);
  flags.suggest("--variant", variant_names_and_best());
  const auto set_threads = [this](const std::string& flag, const std::string& given) {
    threads = lowercase(given) == "all" ? 0 : parse_count(flag, given, 1, kMostThreads);
  };
  flags.each("--threads", "N", set_threads,
             "Threads, or 'all' (the default) for one per usable core");
}

std::string Execution::start(bool may_warn) const {
  const std::string fallback = forced_variant().value_or("best");
  std::string name = resolve_variant(variant.empty() ? fallback : variant);
  const int team_size =
      threads > 0 ? std::min(static_cast<int>(threads), thread_limit()) : default_threads();
  if (may_fork) rehearse_team(team_size, free_team);
  if (team_size < threads && may_warn) {
    warn(fmt::format("OpenMP's settings allow only {} of the {} threads", team_size, threads));
  }
  our_variant(name).activate(team_size);
  try {
    bind_team(team_size, Placement::compact);
  } catch (const Refusal&) {
    free_team(team_size);  // these commands claim no binding
  }
  return name;
}

}  // namespace hotloop
