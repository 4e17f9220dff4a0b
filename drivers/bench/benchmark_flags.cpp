#include "drivers/bench/benchmark_flags.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <regex>

#include "drivers/support/command_line.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr std::string_view kPrefix = "--benchmark_";
constexpr const char* kUsualMinTime = "0.002";

// The flags by name. Like Google Benchmark, it takes BENCHMARK_NAME from the environment too.
class Settings {
 public:
  explicit Settings(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) {
      if (!argument.starts_with(kPrefix)) {
        throw Refusal("unknown {} '{}'", argument.starts_with('-') ? "flag" : "argument", argument);
      }
      const std::size_t equals = std::min(argument.find('='), argument.size());
      values_[argument.substr(kPrefix.size(), equals - kPrefix.size())] =
          equals == argument.size() ? "true" : argument.substr(equals + 1);
    }
  }

  std::string take(const std::string& name, const std::string& fallback) {
    if (auto node = values_.extract(name)) return node.mapped();
    std::string variable = "BENCHMARK_" + name;
    for (char& c : variable) c = static_cast<char>(std::toupper(c));
    const char* value = std::getenv(variable.c_str());
    return value != nullptr ? value : fallback;
  }

  std::string take_choice(const std::string& name, const std::vector<std::string>& choices) {
    return parse_choice(flag(name), take(name, choices.front()), choices);
  }

  bool take_switch(const std::string& name, bool fallback) {
    const std::vector<std::string> no{"false", "f", "no", "n", "off", "0"};
    return !is_among(lowercase(take(name, fallback ? "1" : "0")), no);
  }

  void pass_on(const std::string& name, const std::string& value) { values_[name] = value; }

  void initialize_library() const {
    static std::vector<std::string> words;  // the library keeps the program's name
    words = {"hotloop"};
    for (const auto& [name, value] : values_) words.push_back(flag(name) + "=" + value);
    std::vector<char*> argv;
    argv.reserve(words.size());
    for (std::string& word : words) argv.push_back(word.data());
    int argc = static_cast<int>(argv.size());
    benchmark::Initialize(&argc, argv.data());
    if (argc > 1) throw Refusal("unknown flag '{}'", split(argv[1], '=').front());
  }

  static std::string flag(const std::string& name) { return std::string(kPrefix) + name; }

 private:
  std::map<std::string, std::string> values_;
};

std::regex to_regex(const std::string& filter) {
  try {
    return std::regex(filter.substr(filter.starts_with('-') ? 1 : 0), std::regex::extended);
  } catch (const std::regex_error&) {
    throw Refusal("--benchmark_filter '{}' is not a regular expression", filter);
  }
}

double parse_seconds(const std::string& name, std::string text) {
  if (text.ends_with('s')) text.pop_back();
  const double seconds = parse_real(Settings::flag(name), text);
  if (seconds < 0) throw Refusal("{} cannot be negative", Settings::flag(name));
  return seconds;
}

}  // namespace

BenchmarkFlags::BenchmarkFlags(const std::vector<std::string>& arguments) {
  Settings settings(arguments);
  filter = settings.take("filter", "");
  if (filter.empty() || filter == "all") filter = ".";
  to_regex(filter);
  list_tests = settings.take_switch("list_tests", false);
  format = settings.take_choice("format", {"console", "json", "csv"});
  out = settings.take("out", "");
  out_format = settings.take_choice("out_format", {"json", "console", "csv"});
  aggregates_only = settings.take_switch("report_aggregates_only", false);
  // The table has only aggregates, and no colour.
  settings.take("display_aggregates_only", "");
  settings.take("color", "");

  std::string min_time = settings.take("min_time", kUsualMinTime);
  if (min_time.ends_with('x')) {
    min_time.pop_back();
    rounds.length.calls = parse_count("--benchmark_min_time=Nx", min_time, 1, INT32_MAX);
  } else {
    rounds.length.seconds = parse_seconds("min_time", min_time);
  }
  rounds.warm_up_seconds = parse_seconds("min_warmup_time", settings.take("min_warmup_time", "0"));
  rounds.count = static_cast<int>(
      parse_count("--benchmark_repetitions", settings.take("repetitions", "5"), 1, 100'000));
  rounds.in_random_order = settings.take_switch("enable_random_interleaving", true);
  if (settings.take_switch("dry_run", false)) rounds = {};
  time_unit = settings.take_choice("time_unit", {"ns", "us", "ms", "s"});
  if (const std::string context = settings.take("context", ""); !context.empty()) {
    for (const std::string& pair : split(context, ',')) {
      if (split(pair, '=').size() != 2)
        throw Refusal("--benchmark_context takes KEY=VALUE, not '{}'", pair);
    }
    settings.pass_on("context", context);
  }
  if (const std::string names = settings.take("perf_counters", ""); !names.empty()) {
    perf_counters = split(names, ',');
  }
  settings.initialize_library();
}

std::string BenchmarkFlags::row_name(const std::string& name) const {
  const Index calls = rounds.length.calls;
  return name + (calls > 0 ? fmt::format("/iterations:{}", calls) : "") + "/manual_time";
}

bool BenchmarkFlags::selects(const std::string& name) const {
  return filter == "." ||
         std::regex_search(name + "/manual_time", to_regex(filter)) != filter.starts_with('-');
}

}  // namespace hotloop
