#include "drivers/bench/runner.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <sstream>

#include "drivers/bench/repetitions.hpp"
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
  using Finished = std::function<void(std::size_t index, Json rows)>;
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

void annotate(Json& rows, const Experiment& experiment, const Benchmark& timed,
              const Workload& workload, const Ceilings* ceilings) {
  const Contender& contender = timed.contender;
  if (!timed.worst.passed()) void_rows(rows, timed.worst.describe());
  std::vector<std::string> binding;
  std::transform(timed.binding.begin(), timed.binding.end(), std::back_inserter(binding),
                 format_cpus);
  const Cost cost = experiment.kernel->cost(experiment);
  Json facts = experiment.identify(contender);
  facts.update({{"threads_granted", binding.size()},
                {"cpus_granted", within_quota(cpus_granted(timed.binding))},
                // A peer does not tell how many of its threads worked.
                {"threads_used", contender.is_peer ? Json() : Json(timed.threads_used)},
                {"binding", binding},
                {"flops", cost.flops},
                {"bytes", cost.bytes},
                {"error_ratio", timed.worst.ratio},
                {"error_limit", timed.worst.limit},
                {"subnormal_values", timed.subnormal_values}});
  for (Json& row : rows) row.update(facts);
  add_rates(rows);
  for (Json& row : rows) {
    if (ceilings == nullptr || !row.contains("gflop_per_second")) continue;
    const double seconds = seconds_of(row);
    row["peak_share"] =
        cost.flops / seconds / ceilings->peak_flops(contender.name, experiment.precision);
    row["roofline_share"] =
        ceilings->least_seconds(contender.name, experiment.precision, cost, workload.working_set) /
        seconds;
  }
}

}  // namespace

Json google_benchmark_context() { return to_json({})["context"]; }

Json Runner::measure_ceilings(const Experiment& experiment) {
  const auto [found, is_new] = ceilings_.try_emplace(
      {experiment.threads, experiment.placement}, experiment.threads, experiment.placement, group_);
  return is_new ? found->second.to_json() : Json();
}

void Runner::run(const Experiment& experiment, Workload& workload,
                 const std::function<void(Json)>& finished) {
  const auto measured = ceilings_.find({experiment.threads, experiment.placement});
  const Ceilings* ceilings = measured == ceilings_.end() ? nullptr : &measured->second;

  std::vector<Benchmark> benchmarks;
  benchmarks.reserve(experiment.contenders.size());
  for (const Contender* contender : experiment.contenders) {
    Benchmark& timed =
        benchmarks.emplace_back(experiment, *contender, workload, stopwatch_, group_);
    // NOLINTNEXTLINE: 1.7 needs c_str(), and the registry owns what this allocates
    auto* registered =
        benchmark::RegisterBenchmark(experiment.name(*contender).c_str(),
                                     [&timed](benchmark::State& state) { timed.measure(state); });
    registered->UseManualTime();
    if (flags_.iterations > 0) registered->Iterations(flags_.iterations);
  }

  Collector collector([&](std::size_t index, Json rows) {
    for (const std::string& counter : flags_.perf_counters) {
      if (is_error(rows.front()) || rows.front().contains(counter)) continue;
      throw Refusal("Google Benchmark cannot count {}; it needs libpfm and access to the counters",
                    counter);
    }
    annotate(rows, experiment, benchmarks.at(index), workload, ceilings);
    scaling_.annotate(rows);
    finished(std::move(rows));
  });
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();
  benchmarks.back().keep_company();
}

}  // namespace hotloop
