#include "drivers/bench/runner.hpp"

#include <benchmark/benchmark.h>

#include <cmath>

#include <sstream>

#include "drivers/bench/results.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

using Runs = std::vector<benchmark::BenchmarkReporter::Run>;

// Through Google Benchmark's own reporter, so that the format is its own in every version.
Json to_json(Runs runs) {
  for (auto& run : runs) {
    // It would print these as bare NaN, which is not JSON.
    std::erase_if(run.counters,
                  [](const auto& counter) { return !std::isfinite(counter.second.value); });
    if (!std::isfinite(run.cpu_accumulated_time)) run.cpu_accumulated_time = 0;
    if (!std::isfinite(run.real_accumulated_time)) run.real_accumulated_time = 0;
  }
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.ReportRuns(runs);
  reporter.Finalize();
  return Json::parse(text.str());
}

// Google Benchmark reports a benchmark's repetitions, and then its aggregates if it has any.
class Collector : public benchmark::BenchmarkReporter {
 public:
  using Finished = std::function<void(std::size_t entry, Json rows)>;
  explicit Collector(Finished finished) : finished_(std::move(finished)) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const Runs& runs) override {
    const Json document = to_json(runs);
    for (const Json& row : document["benchmarks"]) rows_.push_back(row);
    const auto timed =
        std::count_if(rows_.begin(), rows_.end(), [](const Json& row) { return !is_error(row); });
    if (runs.empty() || (timed >= 2 && rows_.back()["run_type"] != "aggregate")) return;
    finished_(runs.front().family_index, std::exchange(rows_, Json::array()));
  }

 private:
  Finished finished_;
  Json rows_ = Json::array();
};

// Sample standard deviation over mean; NaN for one repetition.
double spread_of(const Json& rows) {
  for (const Json& row : rows) {
    if (row.value("aggregate_name", "") == "cv") return row["real_time"];
  }
  return std::nan("");
}

// A wrong answer in any repetition voids them all.
void void_rows(Json& rows, const Measure& failure) {
  Json voided = Json::array();
  for (Json& row : rows) {
    if (row["run_type"] == "aggregate") continue;
    row.update({{"error_occurred", true},
                {"error_message", failure.describe()},
                {"real_time", 0},
                {"cpu_time", 0}});
    voided.push_back(row);
  }
  rows = voided;
}

void annotate(Json& rows, const Experiment& experiment, const Entry& entry,
              const Workload& workload, const Ceilings* ceilings) {
  const Contender& contender = entry.contender;
  if (!entry.worst.passed()) void_rows(rows, entry.worst);
  std::vector<std::string> binding;
  std::transform(entry.binding.begin(), entry.binding.end(), std::back_inserter(binding),
                 format_cpus);
  Json facts = identify(experiment, contender.name);
  facts.update({{"threads_granted", binding.size()},
                {"cpus_granted", within_quota(cpus_granted(entry.binding))},
                // A peer does not tell how many of its threads worked.
                {"threads_used", contender.is_peer ? Json() : Json(entry.threads_used)},
                {"binding", binding},
                {"flops", workload.cost.flops},
                {"bytes", workload.cost.bytes},
                {"error_ratio", entry.worst.ratio},
                {"error_limit", entry.worst.limit},
                {"subnormal_values", entry.subnormal_values}});
  const double spread = spread_of(rows);
  for (Json& row : rows) {
    row.update(facts);
    const std::string aggregate = row.value("aggregate_name", "");
    if (is_error(row) || aggregate == "stddev" || aggregate == "cv") continue;
    const double seconds = seconds_of(row);
    row.update({{"gflop_per_second", workload.cost.flops / seconds / 1e9},
                {"gbyte_per_second", workload.cost.bytes / seconds / 1e9},
                {"spread", spread}});
    if (ceilings == nullptr) continue;
    row["peak_share"] =
        workload.cost.flops / seconds / ceilings->peak_flops(contender.name, experiment.precision);
    row["roofline_share"] = ceilings->least_seconds(contender.name, experiment.precision,
                                                    workload.cost, workload.working_set) /
                            seconds;
  }
}

}  // namespace

Json google_benchmark_context() { return to_json({})["context"]; }

std::unique_ptr<Workload> prepare_workload(const Experiment& experiment) {
  bind_team(experiment.threads, experiment.placement);
  return experiment.kernel->make(experiment);
}

Json identify(const Experiment& experiment, const std::string& variant) {
  return {{"threads", experiment.threads},
          {"kernel", experiment.kernel->name},
          {"variant", variant},
          {"precision", experiment.precision},
          {experiment.kernel->on_cells ? "cells" : "n", experiment.size},
          {"case", experiment.label()}};
}

Json Runner::measure_ceilings(const Experiment& experiment) {
  const auto [found, is_new] = ceilings_.try_emplace(
      {experiment.threads, experiment.placement}, experiment.threads, experiment.placement, group_);
  return is_new ? found->second.to_json() : Json();
}

void Runner::run(const Heat& heat, Workload& workload, const std::function<void(Json)>& finished) {
  const Experiment& experiment = heat.experiment;
  const auto measured = ceilings_.find({experiment.threads, experiment.placement});
  const Ceilings* ceilings = measured == ceilings_.end() ? nullptr : &measured->second;

  std::vector<Entry> entries;
  entries.reserve(heat.contenders.size());
  for (const Contender* contender : heat.contenders) {
    Entry& entry = entries.emplace_back(experiment, *contender, workload, stopwatch_, group_);
    // NOLINTNEXTLINE: 1.7 needs c_str(), and the registry owns what this allocates
    auto* registered =
        benchmark::RegisterBenchmark(experiment.name(contender->name).c_str(),
                                     [&entry](benchmark::State& state) { entry.measure(state); });
    registered->UseManualTime();
    if (flags_.iterations > 0) registered->Iterations(flags_.iterations);
  }

  Collector collector([&](std::size_t index, Json rows) {
    for (const std::string& counter : flags_.perf_counters) {
      if (is_error(rows.front()) || rows.front().contains(counter)) continue;
      throw Refusal("Google Benchmark cannot count {}; it needs libpfm and access to the counters",
                    counter);
    }
    annotate(rows, experiment, entries.at(index), workload, ceilings);
    scaling_.annotate(rows);
    finished(std::move(rows));
  });
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();
  entries.back().keep_company();
}

}  // namespace hotloop
