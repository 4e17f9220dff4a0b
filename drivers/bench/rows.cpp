#include "drivers/bench/rows.hpp"

#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// In the order of Google Benchmark's own reporter.
Json blank_row(const KernelLane& lane, const BenchmarkFlags& flags) {
  const std::string name = flags.row_name(lane.experiment.name(lane.entrant));
  Json row{{"name", name},
           {"family_index", 0},
           {"per_family_instance_index", 0},
           {"run_name", name},
           {"run_type", "iteration"},
           {"repetitions", 1},
           {"repetition_index", 0},
           {"threads", 0},
           {"iterations", 0},
           {"real_time", 0},
           {"cpu_time", 0},
           {"time_unit", flags.time_unit}};
  const Cost cost = lane.experiment.kernel->cost(lane.experiment);
  row.update(lane.experiment.identify(lane.entrant));
  row.update({{"binding", Json::array()}, {"flops", cost.flops}, {"bytes", cost.bytes}});
  for (const Cpus& cpus : lane.binding) row["binding"].push_back(format_cpus(cpus));
  if (!lane.binding.empty()) {
    row.update({{"threads_granted", lane.binding.size()},
                {"cpus_granted", within_quota(cpus_granted(lane.binding))},
                {"threads_used", lane.threads_used}});
  }
  if (!lane.binding.empty() || !lane.worst.passed()) {
    row.update({{"error_ratio", lane.worst.ratio},
                {"error_limit", lane.worst.limit},
                {"subnormal_values", lane.subnormal_values}});
  }
  return row;
}

Json failed_rows(Json row, const Failure& failure, int repetitions) {
  row["failure"] = failure.kind;
  Json rows(failure.kind == "wrong_answer" ? repetitions : 1, row);
  void_rows(rows, failure.message);
  aggregate(rows);
  return rows;
}

void add_shares(Json& row, double seconds, double peak, double bandwidth) {
  const double computing = row["flops"].get<double>() / peak;
  row["peak_share"] = computing / seconds;
  row["roofline_share"] = std::max(computing, row["bytes"].get<double>() / bandwidth) / seconds;
}

}  // namespace

std::vector<double> PairedCeiling::in_repetitions(std::size_t count) const {
  std::vector<double> rates(count, best);
  for (std::size_t i = 0; lane != nullptr && i < std::min(count, lane->repetitions.size()); ++i) {
    const Repetition& own = lane->repetitions[i];
    if (!own.is_disturbed && !own.slices.empty()) rates[i] = 1 / own.seconds_per_call();
  }
  const double typical = median(rates);
  for (double& rate : rates) rate = std::max(rate, typical);
  return rates;
}

Json rows_of(const KernelLane& lane, const BenchmarkFlags& flags, PairedCeiling peak,
             PairedCeiling stream) {
  const Json blank = blank_row(lane, flags);
  if (lane.player.failure) return failed_rows(blank, *lane.player.failure, flags.rounds.count);
  const double unit = seconds_in(flags.time_unit);
  const std::vector<double> peaks = peak.in_repetitions(lane.repetitions.size());
  const std::vector<double> bandwidths = stream.in_repetitions(lane.repetitions.size());
  Json rows = Json::array();
  for (const Repetition& repetition : lane.repetitions) {
    const double seconds = repetition.seconds_per_call();
    Json row = blank;
    row.update(Json(repetition.figures()));
    row.update({{"iterations", repetition.calls()},
                {"real_time", seconds / unit},
                {"cpu_time", row["cpu_time"].get<double>() / unit},
                {"disturbed", repetition.is_disturbed}});
    for (const std::string& counter : flags.perf_counters) {
      if (row.contains(counter)) continue;
      throw Refusal("Google Benchmark cannot count {}; it needs libpfm and access to the counters",
                    counter);
    }
    if (peak.best > 0) {
      add_shares(row, seconds, peaks[rows.size()], bandwidths[rows.size()]);
    }
    if (const double copy = row.value("copy_gbyte_per_second", 0.0); copy > 0) {
      row["copy_share"] = row["bytes"].get<double>() / seconds / 1e9 / copy;
    }
    rows.push_back(std::move(row));
  }
  aggregate(rows, flags.perf_counters);
  add_rates(rows);
  return rows;
}

}  // namespace hotloop
