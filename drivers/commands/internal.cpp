// What `study` and `loops` need of the timing engine. Both take the flags of `bench`.
#include <deque>
#include <iostream>

#include "drivers/bench/options.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// One toolchain's part in a round.
struct Build {
  Build(const Json& request, const Lineup& lineup) : benchmarks(request["benchmarks"]) {
    for (Entrant variant : lineup.contenders) {
      variant.environment = request["environment"];
      variant.version = request["version"];
      variants[variant.name] = variant;
    }
  }

  std::vector<std::string> benchmarks;
  std::map<std::string, Entrant> variants;
  Json answer{{"rows", Json::array()}, {"output", ""}};
};

void add_output(Build& build, const std::string& output) {
  auto& all = build.answer["output"].get_ref<std::string&>();
  if (all.find(output) == std::string::npos) all += output;
}

// A library that cannot even be loaded would fail every benchmark, and perhaps by a timeout each.
void describe(Build& build, const BenchRequest& request, const Lineup& lineup) {
  RemotePlayer player(build.variants.begin()->second, request.patience);
  const Json machine = ask_once(player, "build");
  add_output(build, player.output);
  if (player.failure) {
    build.answer["failure"] = {{"kind", player.failure->kind},
                               {"message", player.failure->message}};
    build.benchmarks.clear();
  } else {
    build.answer["context"] = describe_run("hotloop", request, lineup, machine);
  }
}

// Standard input has a list of toolchains, each with the `environment` that preloads its library,
// that library's `version`, its `benchmarks`, and whether it `wants_context`. Each gets one fresh
// process for a benchmark's repetitions. Standard output has their `rows` and `output`, in order,
// and for those who asked, the `context` or else the `failure`.
int run_round(const BenchOptions& options) {
  const BenchmarkFlags flags(options.others);
  prepare_teams(options.request);
  Lineup lineup = choose_lineup(options.request);
  const std::vector<Experiment> experiments = plan_experiments(options.request, flags, lineup);
  std::deque<Build> builds;
  for (const Json& toolchain : Json::parse(std::cin)) {
    builds.emplace_back(toolchain, lineup);
    if (toolchain["wants_context"]) describe(builds.back(), options.request, lineup);
  }
  Runner runner(flags, options.request.patience, alone(), "");
  runner.rounds.repetitions = std::exchange(runner.rounds.count, 1);
  runner.finds_leads = false;
  for (const Experiment& experiment : experiments) {
    for (const Entrant* variant : experiment.contenders) {
      Match match;
      std::vector<Build*> present;
      for (Build& build : builds) {
        if (!is_among(experiment.name(*variant), build.benchmarks)) continue;
        match.push_back({&experiment, &build.variants.at(variant->name)});
        present.push_back(&build);
      }
      const std::vector<Runner::Timed> results = runner.run(match);
      for (std::size_t i = 0; i < results.size(); ++i) {
        for (const Json& row : results[i].rows) {
          if (row["run_type"] != "aggregate") present[i]->answer["rows"].push_back(row);
        }
        add_output(*present[i], results[i].output);
      }
    }
  }
  Json answers = Json::array();
  for (const Build& build : builds) answers.push_back(build.answer);
  print_result(to_text(answers, -1));
  return kSuccess;
}

// In this very process, so that a tracer can watch it, until that ends it.
int repeat_for_ever(const BenchOptions& options) {
  const BenchmarkFlags flags(options.others);
  Lineup lineup = choose_lineup(options.request);
  const Experiment experiment = plan_experiments(options.request, flags, lineup).front();
  const std::unique_ptr<Workload> workload = experiment.prepare();
  const Contender contender = our_variant(experiment.contenders.front()->name);
  contender.activate(experiment.threads);
  for (Index batch = 0;; ++batch) {
    workload->restore(batch % workload->distinct_batches, contender);
    workload->run(contender);
  }
}

}  // namespace

std::vector<Command> internal_commands() {
  return {
      {"internal-round", "One round of a study", "", with_options(declare, run_round)},
      {"internal-repeat", "One benchmark, untimed", "", with_options(declare, repeat_for_ever)}};
}

}  // namespace hotloop
