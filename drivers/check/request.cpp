#include "drivers/check/request.hpp"

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/options.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// A bare number is refused, since it means seconds to `sleep` and minutes to Slurm.
double parse_duration(const std::string& flag, const std::string& text) {
  constexpr double kShortest = 0.1;
  constexpr double kLongest = 30 * 86400;
  static const std::map<std::string, double> kUnits{{"ms", 1e-3}, {"s", 1},    {"m", 60},
                                                    {"min", 60},  {"h", 3600}, {"d", 86400}};
  const std::string words = lowercase(join(split(text, ' '), ""));
  double seconds = 0;
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t middle =
        std::min(words.find_first_not_of("0123456789.", start), words.size());
    const std::size_t end = std::min(words.find_first_of("0123456789.", middle), words.size());
    const auto number = parse_number<double>(words.substr(start, middle - start));
    const auto unit = kUnits.find(words.substr(middle, end - middle));
    if (!number || unit == kUnits.end()) {
      throw Refusal("{} takes a time with its unit, such as 5s, 30m or 2h, not '{}'", flag, text);
    }
    seconds += *number * unit->second;
    start = end;
  }
  if (seconds >= kShortest && seconds <= kLongest) return seconds;
  throw Refusal("{} takes a time from 0.1s to 30d, not '{}'", flag, text);
}

}  // namespace

void declare(Flags& flags, CheckRequest& request) {
  using Text = const std::string&;
  flags.each(
      "--for", "DURATION",
      [&request](Text flag, Text text) { request.seconds = parse_duration(flag, text); },
      "How long to run, such as 30m or 2h (default: 5s)");
  flags.each(
      "--memory", "PERCENT",
      [&request](Text flag, Text text) { request.memory_share = parse_percentage(flag, text); },
      "Fill and test this share of the memory that the job may still use");
  flags.text("--expect", "FILE", request.expect,
             "Hold each node to an earlier --out, or to a TOML file of promises");
  declare_slow_threshold(flags, request.slow_threshold);
  flags.words("--kernel", request.bench.kernels, kernel_names(), "Kernels (default: all)");
  flags.words("--variant", request.bench.variants, {},
              "Variants or peers, as for bench (default: best)");
  flags.suggest("--variant", variant_names_and_best());
  flags.words("--precision", request.bench.precisions, {"f32", "f64"},
              "Precisions (default: both)");
  declare_peers(flags, request.bench);
  flags.count("--seed", request.seed, 0, INT32_MAX, "Of the first inputs (default: 1)");
  declare_timeout(flags, request.bench, "10");
  flags.text("--out", "FILE", request.out, "Write the result as JSON, also while it runs");
  flags.text("--drain-list", "FILE", request.drain_list,
             "Write the nodes that have a fault, as a host list for scontrol");
  flags.text("--prometheus", "FILE", request.prometheus, "Write metrics for node_exporter");
  flags.toggle("--json", request.json, "Print the JSON instead of the findings");
  declare_host_label(flags, request.bench.host_label);
}

std::string format_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace hotloop
