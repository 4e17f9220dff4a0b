// What `study`, `bisect` and `loops` need of the timing engine. Each takes the flags of `bench`.
#include <deque>
#include <iostream>

#include "drivers/bench/cast.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/peers/user_code.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"

namespace hotloop {
namespace {

void add_output(Json& answer, const std::string& output) {
  auto& all = answer["output"].get_ref<std::string&>();
  if (all.find(output) == std::string::npos) all += output;
}

// A library that cannot even be loaded would fail every benchmark, and perhaps by a timeout each.
void describe(Json& toolchain, Json& answer, const BenchRequest& request, const Lineup& lineup) {
  Entrant entrant = lineup.contenders.front();
  entrant.environment = toolchain["environment"];
  entrant.version = toolchain["version"];
  for (const Json& file : toolchain["modules"]) entrant.modules.push_back(file);
  RemotePlayer player(entrant, request.patience);
  const Json machine = ask_once(player, "build");
  add_output(answer, player.output);
  if (player.failure) {
    answer["failure"] = {{"kind", player.failure->kind}, {"message", player.failure->message}};
    toolchain["benchmarks"].clear();
  } else {
    answer["context"] = describe_run("hotloop", request, lineup, machine);
  }
}

struct Part {
  Entrant entrant;
  Json* answer;
};

// Each variant's builds take turns. A user's variant takes them with all, to be set beside ours.
std::map<std::string, std::vector<const Part*>> group(const std::deque<Part>& parts) {
  const bool has_users = std::ranges::any_of(parts, [](auto& one) { return one.entrant.is_peer; });
  std::map<std::string, std::vector<const Part*>> groups;
  for (const Part& one : parts) groups[has_users ? "" : one.entrant.name].push_back(&one);
  return groups;
}

// Standard input has the `problems` and `toolchains` of a Cast, and whether each `wants_context`.
// Each gets one fresh process for a benchmark's repetitions. Standard output has their `rows` and
// `output`, in order, and for those who asked, the `context` or else the `failure`.
int run_round(const BenchOptions& options) {
  Json request = Json::parse(std::cin);
  prepare_teams(options.request);
  const Cast cast(options, request["problems"]);
  Json& toolchains = request["toolchains"];
  std::vector<Json> answers(toolchains.size(), {{"rows", Json::array()}, {"output", ""}});
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (!toolchains[i]["wants_context"]) continue;
    describe(toolchains[i], answers[i], options.request, cast.lineup);
  }
  Runner runner(cast.flags, options.request.patience, alone(), "");
  runner.rounds.repetitions = std::exchange(runner.rounds.count, 1);
  runner.finds_leads = false;
  std::deque<std::deque<Part>> parts;  // the runner remembers entrants by their addresses
  for (const Experiment& experiment : cast.experiments) {
    parts.emplace_back();
    for (std::size_t i = 0; i < answers.size(); ++i) {
      for (const Entrant& one : cast.entrants(toolchains[i], experiment)) {
        parts.back().push_back({one, &answers[i]});
      }
    }
    for (const auto& [variant, present] : group(parts.back())) {
      Match match;
      for (const Part* one : present) match.push_back({&experiment, &one->entrant});
      const std::vector<Runner::Timed> results = runner.run(match);
      for (std::size_t i = 0; i < results.size(); ++i) {
        Json& answer = *present[i]->answer;
        for (const Json& row : results[i].rows) {
          if (row["run_type"] != "aggregate") answer["rows"].push_back(row);
        }
        add_output(answer, results[i].output);
      }
    }
  }
  print_result(to_text(answers, -1));
  return kSuccess;
}

struct SoloOptions : BenchOptions {
  // The `problems`, and a `toolchain` with one benchmark. Without, the flags choose it.
  std::string cast = "{}";
  std::string answer;
};

void declare_solo(Flags& flags, SoloOptions& options) {
  declare(flags, options);
  flags.text("--cast", "JSON", options.cast, "");
  flags.text("--answer", "FOLDER", options.answer, "");
}

// Runs one benchmark, untimed, in this very process. With --answer, it writes each output of the
// first batch as NUMBER.TYPE. Without, it goes on until a tracer ends it.
int run_solo(const SoloOptions& options) {
  const Json request = Json::parse(options.cast);
  const Cast cast(options, request.value("problems", Json::array()));
  const auto entrants = [&](const Experiment& one) {
    return request.empty() ? cast.lineup.contenders : cast.entrants(request["toolchain"], one);
  };
  const auto experiment = std::ranges::find_if(
      cast.experiments, [&](const Experiment& one) { return !entrants(one).empty(); });
  if (experiment == cast.experiments.end()) throw Refusal("there is no such benchmark");
  const Entrant entrant = entrants(*experiment).front();
  const std::unique_ptr<Workload> workload = experiment->prepare();
  const Contender contender =
      entrant.is_peer ? load_user_code(entrant.name, entrant.modules.front(), true).contender
                      : our_variant(entrant.name);
  require_offer(contender, *experiment);
  contender.activate(experiment->threads);
  for (Index batch = 0; batch == 0 || options.answer.empty(); ++batch) {
    workload->restore(batch % workload->distinct_batches, contender);
    workload->run(contender);
  }
  int number = 0;
  for (const auto& [type, bytes] : workload->answer()) {
    OutputFile(fmt::format("{}/{}.{}", options.answer, number++, type))
        .write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  return kSuccess;
}

}  // namespace

std::vector<Command> internal_commands() {
  return {{"internal-round", "One round of a study", "",
           with_options<BenchOptions>(declare, run_round)},
          {"internal-solo", "One benchmark, untimed", "", with_options(declare_solo, run_solo)},
          user_call_command(),
          user_offers_command()};
}

}  // namespace hotloop
