#include "drivers/bench/scaling.hpp"

#include "drivers/bench/results.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

std::string series_of(const Json& row) {
  std::vector<std::string> parts = split(row["run_name"].get<std::string>(), '/');
  std::erase_if(parts, [](const std::string& part) { return part.starts_with("threads:"); });
  return join(parts, "/");
}

}  // namespace

void Scaling::annotate(Json& rows) {
  const Json& typical = typical_row(rows);
  if (is_error(typical) || is_disturbed(typical)) return;
  const Baseline own{typical["threads"], typical["threads_granted"], seconds_of(typical)};
  const Baseline& baseline = baselines_.try_emplace(series_of(typical), own).first->second;
  for (Json& row : rows) {
    if (!row.contains("gflop_per_second")) continue;
    const double speedup = baseline.seconds / seconds_of(row);
    row.update({{"baseline_threads", baseline.threads},
                {"speedup", speedup},
                {"efficiency", speedup * baseline.threads_granted / own.threads_granted}});
  }
}

}  // namespace hotloop
