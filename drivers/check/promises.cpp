#include "drivers/check/promises.hpp"

#include <toml++/toml.h>

#include <cmath>
#include <functional>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

// A value, which refuses in the name of its key.
struct Entry {
  [[noreturn]] void refuse(const std::string& why) const {
    throw Refusal("{}, line {}: {} {}", file, node.source().begin.line, key, why);
  }

  [[nodiscard]] double number() const {
    const double value = node.is_number() ? node.value_or(0.0) : 0;
    if (!(value > 0) || !std::isfinite(value)) refuse("must be a number above 0, without quotes");
    return value;
  }

  [[nodiscard]] int count() const {
    const double value = number();
    if (value != std::floor(value) || value > INT32_MAX) refuse("must be a whole number");
    return static_cast<int>(value);
  }

  [[nodiscard]] std::string text() const {
    std::string value = node.value_or(std::string());
    if (value.empty()) refuse("must be a text in quotes");
    return value;
  }

  [[nodiscard]] Entry member(std::string_view name, const toml::node& value) const {
    return {file, fmt::format("{}.{}", key, name), value};
  }

  const std::string& file;
  std::string key;
  const toml::node& node;
};

std::string instruction_set(const Entry& entry) {
  std::string name = lowercase(join(split(entry.text(), '-'), ""));  // as in AVX-512
  std::vector<std::string> known = variant_names();
  std::erase(known, "reference");
  if (!is_among(name, known)) entry.refuse("must be one of " + join(known));
  return name;
}

// KERNEL = RATE is for f64, and KERNEL.PRECISION = RATE for either.
void read_rates(const Entry& rates, const std::vector<std::string>& rate_names,
                Standard& promises) {
  std::vector<std::string> measured;
  for (const std::string& name : rate_names) {
    const std::vector<std::string> parts = split(name, '/');
    if (parts.size() < 3 || is_among(parts[0] + "." + parts[2], measured)) continue;
    measured.push_back(parts[0] + "." + parts[2]);
  }
  const auto promise = [&](const Entry& entry, std::string_view kernel,
                           std::string_view precision) {
    if (!is_among(fmt::format("{}.{}", kernel, precision), measured)) {
      entry.refuse("is not among the rates that this check measures: " + join(measured));
    }
    promises.rates[fmt::format("{}/{}", kernel, precision)] = entry.number();
  };
  if (!rates.node.is_table()) rates.refuse("must be a table, with a line such as lu = 40");
  for (const auto& [kernel, value] : *rates.node.as_table()) {
    const Entry entry = rates.member(kernel, value);
    if (!value.is_table()) {
      promise(entry, kernel, "f64");
      continue;
    }
    for (const auto& [precision, rate] : *value.as_table()) {
      promise(entry.member(precision, rate), kernel, precision);
    }
  }
}

toml::table parse_toml(const std::string& file, const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    constexpr std::size_t kShown = 60;
    const std::size_t line = error.source().begin.line;
    const std::vector<std::string> lines = split(text, '\n');
    const std::string words = split(lines[std::min(line, lines.size()) - 1], '\r')[0];
    throw Refusal("{}, line {}: '{}' is not TOML: {}", file, line, words.substr(0, kShown),
                  error.description());
  }
}

}  // namespace

Standard read_promises(const std::string& file, const std::string& text,
                       const std::vector<std::string>& rate_names, bool has_links) {
  Standard promises{.is_promise = true};
  Inventory& has = promises.inventory;
  using Given = const Entry&;
  const std::map<std::string, std::function<void(Given)>> readers{
      {"processor", [&](Given entry) { has.processor = entry.text(); }},
      {"sockets", [&](Given entry) { has.sockets = entry.count(); }},
      {"numa_domains", [&](Given entry) { has.numa_domains = entry.count(); }},
      {"cores", [&](Given entry) { has.cores = entry.count(); }},
      {"cpus", [&](Given entry) { has.cpus = entry.count(); }},
      {"memory_gib", [&](Given entry) { has.memory = entry.number() * (1 << 30); }},
      {"instruction_set", [&](Given entry) { has.instruction_set = instruction_set(entry); }},
      {"gflop_per_second", [&](Given entry) { read_rates(entry, rate_names, promises); }},
      {"memory_gbyte_per_second",
       [&](Given entry) { promises.rates[kMemoryRate] = entry.number(); }},
      {"link_gbyte_per_second",
       [&](Given entry) { promises.link_gbyte_per_second = entry.number(); }},
      {"link_latency_us", [&](Given entry) { promises.link_latency = entry.number() / 1e6; }}};

  const toml::table table = parse_toml(file, text);
  bool promises_anything = false;
  for (const auto& [key, value] : table) {
    const Entry entry{file, std::string(key.str()), value};
    if (!readers.contains(entry.key)) {
      std::vector<std::string> keys;
      keys.reserve(readers.size());
      for (const auto& reader : readers) keys.push_back(reader.first);
      entry.refuse("is not a key; the keys are " + join(keys));
    }
    readers.at(entry.key)(entry);
    if (entry.key.starts_with("link_") && !has_links) {
      entry.refuse("can be tested only by hotloop-mpi check, on two nodes or more");
    }
    promises_anything |= !value.is_table() || !promises.rates.empty();
  }
  if (!promises_anything) throw Refusal("{} promises nothing", file);
  return promises;
}

}  // namespace hotloop
