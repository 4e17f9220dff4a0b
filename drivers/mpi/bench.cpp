// The rank's side of `hotloop-mpi bench`. Whatever becomes of its worker, a rank makes the same
// calls to MPI as every other.
#include <deque>
#include <list>
#include <set>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/mpi/bench_service.hpp"
#include "drivers/mpi/cluster_output.hpp"
#include "drivers/mpi/job.hpp"
#include "drivers/mpi/rank_report.hpp"
#include "drivers/mpi/rank_worker.hpp"
#include "drivers/mpi/schedule.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr double kUsualTimeout = 600;

struct ClusterBenchOptions {
  BenchOptions bench;
  RankRules rules;
};

void declare_flags(Flags& flags, ClusterBenchOptions& options) {
  declare(flags, options.bench);
  declare_slow_threshold(flags, options.rules.slow_threshold);
  flags.toggle("--fail-on-slow,!--no-fail-on-slow", options.rules.fail_on_slow,
               "Whether a rank fails that is slow, unlike the others or not judged (default: yes)");
}

void check(const ClusterBenchOptions& options) {
  if (options.bench.request.matrix == "-") {
    throw Refusal("--matrix needs a file that every rank can read, not standard input");
  }
}

class BenchRank {
 public:
  BenchRank(const World& world, RankWorker& worker, const std::string& label, bool with_ceilings)
      : world_(world),
        worker_(worker),
        host_(name_nodes(world, label)[world.rank]),
        with_ceilings_(with_ceilings),
        plan_(worker.ask({{"plan", true}})) {
    // What no rank can do is the user's mistake, and what only some cannot is a finding.
    const Json objection = plan_.value("objection", plan_);
    if (!world.any(objection.is_null())) {
      world.agree([&] { throw Refusal("{}", objection["message"].get<std::string>()); });
    }
    const Anonymizer anonymizer(label);
    if (plan_.contains("failure")) {
      obstacles_[kEveryVariant] = failure(plan_["failure"], anonymizer.text(plan_["message"]));
    }
    for (const Json& variant : plan_.value("unavailable", Json::array())) {
      obstacles_[variant["what"]] = failure("cannot_run", anonymizer.text(variant["reason"]));
    }
    for (const Json& benchmark : benchmarks()) names_.insert(benchmark["name"].get<std::string>());
  }

  [[nodiscard]] Json benchmarks() const { return plan_.value("benchmarks", Json::array()); }

  [[nodiscard]] std::string introduce() const {
    return introduction(host_, worker_.share, plan_.value("context", Json()),
                        obstacles_.empty() ? Json() : obstacles_.begin()->second);
  }

  // A report on each benchmark of the match, which is empty if this rank has no such benchmark.
  std::vector<std::string> run(const std::vector<Json>& match, bool aggregates_only) {
    Json names = Json::array();
    for (const Json& benchmark : match) {
      names.push_back(benchmark["name"]);
      measure_ceilings(benchmark);
    }
    const bool has_any = std::any_of(names.begin(), names.end(),
                                     [&](const Json& name) { return names_.contains(name); });
    const Json answer = take_part(has_any ? Json{{"time", names}} : Json());
    std::vector<std::string> reports;
    for (const Json& benchmark : match) {
      Json outcome = outcome_of(benchmark, answer, reports.size());
      if (!outcome.is_null() && !unreported_ceilings_.empty()) {
        outcome["ceilings"] = unreported_ceilings_.front();
        unreported_ceilings_.pop_front();
      }
      reports.push_back(outcome.is_null() ? ""
                                          : encode_report(world_.rank, host_, benchmark,
                                                          std::move(outcome), aggregates_only));
    }
    return reports;
  }

 private:
  static constexpr const char* kEveryVariant = "";

  // Only when the other ranks do, and so not again after a crash.
  void measure_ceilings(const Json& benchmark) {
    const bool is_spread =
        is_among("placement:spread", split(benchmark["case"].get<std::string>(), '/'));
    if (!with_ceilings_ || !teams_.emplace(benchmark["threads"], is_spread).second) return;
    const Json answer = take_part(names_.empty() ? Json() : Json{{"ceilings", benchmark}});
    if (answer.value("ceilings", Json()).is_object()) {
      unreported_ceilings_.push_back(answer["ceilings"]);
    }
  }

  [[nodiscard]] Json outcome_of(const Json& benchmark, const Json& answer,
                                std::size_t index) const {
    if (!names_.contains(benchmark["name"])) {
      for (const Json& variant : {benchmark["variant"], Json(kEveryVariant)}) {
        if (obstacles_.contains(variant)) return obstacles_.at(variant);
      }
      return nullptr;
    }
    if (answer.contains("failure")) return answer;
    const Json& rows = answer["rows"][index];
    return rows.is_null() ? failure("cannot_run", "it can no longer be loaded")
                          : Json{{"rows", rows}};
  }

  // Attends every meeting of the workers until none is timing. With no request, it only attends.
  Json take_part(const Json& request) {
    Json answer = request.is_null() ? Json::object() : worker_.ask(request);
    bool any_timing = true;
    while (answer.contains("timing")) {
      any_timing = world_.any(answer["timing"]);
      answer = worker_.ask({{"any_timing", any_timing}});
    }
    while (any_timing) any_timing = world_.any(false);
    return answer;
  }

  const World& world_;
  RankWorker& worker_;
  std::string host_;
  bool with_ceilings_;
  Json plan_;
  std::set<std::string> names_;
  std::map<std::string, Json> obstacles_;  // by variant
  std::set<std::pair<int, bool>> teams_;
  std::deque<Json> unreported_ceilings_;
};

// Every benchmark of any rank. It takes one round for each plan that differs from the rest.
Schedule agree_on_schedule(const World& world, const Json& own) {
  Schedule schedule;
  while (const std::optional<int> source = world.first(!schedule.covers(own))) {
    schedule.merge(Json::parse(world.broadcast(to_text(own, -1), *source)));
  }
  return schedule;
}

std::vector<std::vector<Json>> matches_in(const Json& schedule) {
  std::vector<std::vector<Json>> matches;
  std::string last;
  for (const Json& benchmark : schedule) {
    const std::string problem = problem_of(benchmark["kernel"], benchmark["case"]);
    if (std::exchange(last, problem) != problem) matches.emplace_back();
    matches.back().push_back(benchmark);
  }
  return matches;
}

int run_benchmarks(const ClusterBenchOptions& options) {
  check(options);
  const BenchmarkFlags flags(options.bench.others);
  BenchRequest request = options.bench.request;
  double& timeout = request.patience.given_seconds;
  if (timeout == 0) timeout = kUsualTimeout;
  RankWorker worker([&](Supervisor& rank) { serve_bench(request, flags, rank); });
  std::list<ClusterOutput> outputs;
  World& world = join_job();
  world.agree_with_root([&] {
    outputs.emplace_back(options.bench.format(flags));
    for (const Destination& to : open_destinations(options.bench, flags)) outputs.emplace_back(to);
  });
  worker.share = take_share(world);
  // Between two meetings, one contender may hang as it ends, and the next as it starts.
  worker.timeout = 2 * timeout + 20;
  world.patience = 3 * timeout + 30;

  BenchRank rank(world, worker, options.bench.request.host_label, !options.bench.no_ceilings);
  const Json schedule = agree_on_schedule(world, rank.benchmarks()).benchmarks();
  if (flags.list_tests) {
    world.agree_with_root([&] {
      for (const Json& one : schedule) print_result(one["name"].get<std::string>() + "\n");
    });
    return kSuccess;
  }

  const std::vector<std::vector<Json>> matches = matches_in(schedule);
  std::optional<ClusterResults> results;
  std::optional<Progress> progress;
  if (const auto introductions = world.gather(rank.introduce()); world.is_root()) {
    results.emplace(introductions, world.library, options.rules);
    for (const std::string& warning : results->roster.describe_warnings()) warn(warning);
    progress.emplace(matches.size());
  }
  for (const std::vector<Json>& match : matches) {
    if (progress) progress->start_step(problem_of(match[0]["kernel"], match[0]["case"]));
    const std::vector<std::string> own = rank.run(match, flags.aggregates_only);
    for (std::size_t i = 0; i < match.size(); ++i) {
      const auto reports = world.gather(own[i]);
      world.agree_with_root([&] {
        const std::string rows = results->add(match[i], reports);
        for (ClusterOutput& output : outputs) output.add(rows, *results);
      });
    }
  }
  progress.reset();
  world.patience = HUGE_VAL;  // standard output may be slow to drain
  world.agree_with_root([&] {
    results->complete = true;
    std::vector<std::function<void()>> deliveries;
    for (ClusterOutput& output : outputs) deliveries.emplace_back([&] { output.finish(*results); });
    deliver(deliveries);
  });
  const bool failed = results && !results->summary.passed();
  return world.any(failed) ? kFailureFound : kSuccess;
}

}  // namespace

Command mpi_bench_command() {
  return {"bench", "Time kernels on all ranks at once, and name the slow and the wrong ones",
          "mpirun -n 4 hotloop-mpi bench --kernel cholesky --variant best --out nodes.json",
          with_options(declare_flags, run_benchmarks)};
}

}  // namespace hotloop
