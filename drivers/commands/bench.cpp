#include "drivers/bench/options.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/bench/table.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

std::string render(const Results& results, const std::string& format) {
  if (format == "json") return results.to_json();
  return format == "csv" ? results.to_csv() : format_report(results);
}

// A disk that is full now may have room later, and the last write will tell.
void save_progress(const std::vector<Destination>& destinations, const Results& results) {
  for (const Destination& to : destinations) {
    try {
      if (to.file.is_replaceable()) to.file.write(render(results, to.format));
    } catch (const Refusal& refusal) {
      warn(refusal.what());
    }
  }
}

void run_experiments(const std::vector<Experiment>& experiments, const BenchmarkFlags& flags,
                     bool with_ceilings, const std::vector<Destination>& destinations,
                     Results& results) {
  Runner runner(flags, alone());
  Progress progress(experiments.size());
  for (const Experiment& experiment : experiments) {
    progress.start_step(experiment.kernel->name + "/" + experiment.label());
    const Json ceilings = with_ceilings ? runner.measure_ceilings(experiment) : Json();
    if (!ceilings.is_null()) results.context["hotloop"]["ceilings"].push_back(ceilings);
    runner.run(experiment, *experiment.prepare(), [&](Json rows) {
      results.add(std::move(rows));
      save_progress(destinations, results);
    });
  }
}

void hand_over(const Results& results, const std::string& format,
               const std::vector<Destination>& destinations) {
  if (results.summaries().empty()) return;
  std::vector<std::function<void()>> deliveries{[&] { print_result(render(results, format)); }};
  for (const Destination& to : destinations) {
    deliveries.emplace_back([&] { to.file.write(render(results, to.format)); });
  }
  deliver(deliveries);
}

int run(const BenchOptions& options) {
  const BenchmarkFlags flags(options.others);
  const std::vector<Destination> destinations = open_destinations(options, flags);
  prepare_teams(options.request);
  Lineup lineup = choose_lineup(options.request);
  const std::vector<Experiment> experiments = plan_experiments(options.request, flags, lineup);
  require_memory(experiments);
  if (flags.list_tests) {
    for (const Experiment& experiment : experiments) {
      for (const Contender* contender : experiment.contenders) {
        fmt::print("{}/manual_time\n", experiment.name(*contender));
      }
    }
    return kSuccess;
  }

  Results results(describe_run("hotloop", options.request, lineup), flags.aggregates_only);
  Json& run = results.context["hotloop"];
  for (const Json& warning : run["machine"]["warnings"]) warn(warning.get<std::string>());

  const auto measure = [&] {
    run_experiments(experiments, flags, !options.no_ceilings, destinations, results);
    run["complete"] = true;
  };
  // A run that is cut short still gives what it has timed.
  deliver({measure, [&] { hand_over(results, options.format(flags), destinations); }});
  return results.any_error() ? kFailureFound : kSuccess;
}

}  // namespace

Command bench_command() {
  return {"bench", "Time kernels and check their answers; --benchmark_* flags pass through",
          "hotloop bench --kernel cholesky,lu --size 100,2000 --threads 1 --out run.json",
          with_options<BenchOptions>(declare, run)};
}

}  // namespace hotloop
