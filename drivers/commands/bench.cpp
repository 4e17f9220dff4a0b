#include "drivers/bench/brief.hpp"
#include "drivers/bench/options.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/bench/scaling.hpp"
#include "drivers/bench/table.hpp"
#include "drivers/bench/wording.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

class Publisher {
 public:
  Publisher(const BenchOptions& options, const BenchmarkFlags& flags)
      : destinations_(open_destinations(options, flags)),
        format_(options.format(flags)),
        verbose_(options.verbose) {}

  // A disk that is full now may have room later, and the last write will tell.
  void save_progress(const Results& results) const {
    for (const Destination& to : destinations_) {
      try {
        if (to.file.is_replaceable()) to.file.write(render(results, to.format, true));
      } catch (const Refusal& refusal) {
        warn(refusal.what());
      }
    }
  }

  void hand_over(const Results& results) const {
    if (results.summaries().empty()) return;
    std::vector<std::function<void()>> deliveries{
        [&] { print_result(render(results, format_, verbose_)); }};
    for (const Destination& to : destinations_) {
      deliveries.emplace_back([&] { to.file.write(render(results, to.format, true)); });
    }
    deliver(deliveries);
  }

 private:
  static std::string render(const Results& results, const std::string& format, bool verbose) {
    if (format == "json") return results.to_json();
    if (format == "csv") return results.to_csv();
    return verbose ? format_report(results) : format_brief(results);
  }

  std::vector<Destination> destinations_;
  std::string format_;
  bool verbose_;
};

void run_matches(const std::vector<Match>& matches, const BenchOptions& options,
                 const BenchmarkFlags& flags, const Publisher& publisher, Results& results) {
  Runner runner(flags, options.request.patience, alone(), options.request.host_label);
  Reserve reserve;
  runner.reserve = &reserve;
  Scaling scaling;
  Progress progress(matches.size());
  std::set<std::string> printed{""};
  for (const Match& match : matches) {
    progress.start_step(match[0].experiment->problem());
    for (const Benchmark& benchmark : options.no_ceilings ? Match() : match) {
      if (benchmark.contender->is_on_gpu) continue;
      const Json ceilings = runner.measure_ceilings(*benchmark.experiment);
      if (!ceilings.is_null()) results.context["hotloop"]["ceilings"].push_back(ceilings);
    }
    std::optional<Refusal> obstacle;
    for (auto& [rows, output] : runner.run(match)) {
      if (printed.insert(output).second) print_message(output);
      if (rows[0].value("failure", "") == "cannot_run") {
        obstacle = Refusal("{}: {}", name_of(rows[0]), rows[0]["error_message"].get<std::string>());
        continue;
      }
      scaling.annotate(rows);
      results.add(std::move(rows));
    }
    if (obstacle) throw Refusal(*obstacle);
    publisher.save_progress(results);
  }
}

void declare_with_gpu(Flags& flags, BenchOptions& options) {
  declare(flags, options);
  options.request.may_use_gpu = true;
}

int run_bench(const BenchOptions& options) {
  const BenchmarkFlags flags(options.others);
  const Publisher publisher(options, flags);
  prepare_teams(options.request);
  Lineup lineup = choose_lineup(options.request);
  const std::vector<Experiment> experiments = plan_experiments(options.request, flags, lineup);
  require_memory(experiments);
  if (flags.list_tests) {
    for (const Experiment& experiment : experiments) {
      for (const Entrant* contender : experiment.contenders) {
        fmt::print("{}/manual_time\n", experiment.name(*contender));
      }
    }
    return kSuccess;
  }

  Results results(describe_run("hotloop", options.request, lineup, machine_facts()),
                  flags.aggregates_only);
  Json& run = results.context["hotloop"];
  for (const Json& warning : run["machine"]["warnings"]) warn(warning.get<std::string>());

  const auto measure = [&] {
    run_matches(matches_of(experiments), options, flags, publisher, results);
    run["complete"] = true;
  };
  // A run that is cut short still gives what it has timed.
  deliver({measure, [&] { publisher.hand_over(results); }});
  return results.any_error() ? kFailureFound : kSuccess;
}

}  // namespace

Command bench_command() {
  return {"bench", "Time kernels and check their answers; --benchmark_* flags pass through",
          "hotloop bench --kernel cholesky,lu --size 100,2000 --threads 1 --out run.json",
          with_options<BenchOptions>(declare_with_gpu, run_bench)};
}

}  // namespace hotloop
