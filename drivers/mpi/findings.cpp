#include "drivers/mpi/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drivers/machine/topology.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

std::string who(const Json& rank) {
  return fmt::format("rank {} on {}", rank["rank"].get<int>(), rank["host"].get<std::string>());
}

std::string format_ranks(const std::vector<int>& ranks) {
  constexpr std::size_t kRangesShown = 4;
  std::vector<std::string> ranges = split(format_cpus(ranks), ',');
  if (ranges.size() <= kRangesShown) return join(ranges, ",");
  ranges.resize(kRangesShown);
  return fmt::format("{},... ({})", join(ranges, ","), ranks.size());
}

std::string describe_findings(const char* heading, const Json& findings) {
  constexpr std::size_t kShown = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), kShown); ++i) {
    const Json& finding = findings[i];
    const int benchmarks = finding.value("benchmarks", 0);
    const std::string how_often = benchmarks > 0 ? ", in " + counted(benchmarks, "benchmark") : "";
    const std::string detail = finding.contains("message")
                                   ? finding["message"].get<std::string>()
                                   : fmt::format("down to {:.0f}% of the typical rate",
                                                 100 * finding["relative_rate"].get<double>());
    text +=
        printable(fmt::format("{}: {}{}: {}.", heading, who(finding), how_often, detail)) + "\n";
  }
  if (findings.size() <= kShown) return text;
  return text +
         fmt::format("{}: {} more, which the JSON has.\n", heading, findings.size() - kShown);
}

void add_missing(Json& list, const Json& more) {
  for (const Json& item : more) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
  }
}

}  // namespace hotloop
