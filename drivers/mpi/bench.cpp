// The rank's side of `hotloop-mpi bench`. Whatever becomes of its worker, a rank makes the same
// calls to MPI as every other.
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

struct ClusterBenchOptions {
  BenchOptions bench;
  double slow_percent = 100 * kDefaultSlowThreshold;
  bool fail_on_slow = false;
  double timeout = 600;
};

void declare_flags(Flags& flags, ClusterBenchOptions& options) {
  declare(flags, options.bench);
  flags.real("--slow-threshold", "PERCENT", options.slow_percent,
             "A rank this many percent below its like is slow (default: 15)");
  flags.toggle("--fail-on-slow", options.fail_on_slow, "Exit with status 1 if any rank is slow");
  flags.real("--timeout", "SECONDS", options.timeout,
             "Seconds that a rank may take over one repetition (default: 600)");
}

void check(const ClusterBenchOptions& options) {
  if (options.slow_percent <= 0 || options.slow_percent >= 100) {
    throw Refusal("--slow-threshold takes a percentage between 0 and 100");
  }
  if (options.timeout <= 0) throw Refusal("--timeout takes a positive number of seconds");
  if (options.bench.request.matrix == "-") {
    throw Refusal("--matrix needs a file that every rank can read, not standard input");
  }
}

class BenchRank {
 public:
  BenchRank(const World& world, RankWorker& worker, const std::string& label, bool with_ceilings)
      : world_(world),
        worker_(worker),
        host_(public_host_name(world, label)),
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

  // Empty if this rank has no such benchmark.
  std::string run(const Json& benchmark, bool aggregates_only) {
    const bool is_own = names_.contains(benchmark["name"]);
    const bool has_given_up = !given_up_.is_null();
    Json outcome = take_part(is_own && !has_given_up ? preparation(benchmark) : Json());
    if (is_own && has_given_up) outcome = given_up_;
    const bool is_ready = is_own && !outcome.contains("failure");
    outcome.update(take_part(is_ready ? Json{{"time", true}} : Json()));
    for (const Json& variant : {Json(kEveryVariant), benchmark["variant"]}) {
      if (!is_own && obstacles_.contains(variant)) outcome = obstacles_.at(variant);
    }
    if (outcome.empty()) return "";
    if (is_own) count_timeouts(outcome);
    return encode_report(world_.rank, host_, benchmark, std::move(outcome), aggregates_only);
  }

 private:
  static constexpr const char* kEveryVariant = "";

  // Or a rank that always hangs would hold up the others for every benchmark.
  void count_timeouts(const Json& outcome) {
    constexpr int kTimeoutsBorne = 3;
    timeouts_in_a_row_ = outcome.value("failure", "") == "timeout" ? timeouts_in_a_row_ + 1 : 0;
    if (timeouts_in_a_row_ < kTimeoutsBorne) return;
    given_up_ =
        failure("timeout", fmt::format("given up after {} timeouts in a row", kTimeoutsBorne));
  }

  // Ceilings are measured only when the other ranks do, and so not again after a crash.
  Json preparation(const Json& benchmark) {
    const bool is_spread =
        is_among("placement:spread", split(benchmark["case"].get<std::string>(), '/'));
    const bool is_new_team = teams_.emplace(benchmark["threads"], is_spread).second;
    return {{"prepare", benchmark["name"]}, {"ceilings", with_ceilings_ && is_new_team}};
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
  int timeouts_in_a_row_ = 0;
  Json given_up_;
};

// Every benchmark of any rank. It takes one round for each plan that differs from the rest.
Schedule agree_on_schedule(const World& world, const Json& own) {
  Schedule schedule;
  while (const std::optional<int> source = world.first(!schedule.covers(own))) {
    schedule.merge(Json::parse(world.broadcast(to_text(own, -1), *source)));
  }
  return schedule;
}

int run_benchmarks(const ClusterBenchOptions& options) {
  check(options);
  const BenchmarkFlags flags(options.bench.others);
  RankWorker worker([&](Supervisor& rank) { serve_bench(options.bench, flags, rank); });
  std::list<ClusterOutput> outputs;
  World& world = join_job();
  world.agree_with_root([&] {
    outputs.emplace_back(options.bench.format(flags));
    for (const Destination& to : open_destinations(options.bench, flags)) outputs.emplace_back(to);
  });
  worker.share = take_share(world);
  worker.timeout = options.timeout;
  // Between two meetings, a worker may have to be started, asked twice and killed.
  world.patience = 3 * options.timeout + 30;

  BenchRank rank(world, worker, options.bench.request.host_label, !options.bench.no_ceilings);
  const Json schedule = agree_on_schedule(world, rank.benchmarks()).benchmarks();
  if (flags.list_tests) {
    world.agree_with_root([&] {
      for (const Json& one : schedule) print_result(one["name"].get<std::string>() + "\n");
    });
    return kSuccess;
  }

  std::optional<ClusterResults> results;
  std::optional<Progress> progress;
  if (const auto introductions = world.gather(rank.introduce()); world.is_root()) {
    results.emplace(introductions, world.library, options.slow_percent / 100);
    for (const std::string& warning : results->roster.describe_warnings()) warn(warning);
    progress.emplace(schedule.size());
  }
  for (const Json& benchmark : schedule) {
    if (progress) progress->start_step(benchmark["name"]);
    const auto reports = world.gather(rank.run(benchmark, flags.aggregates_only));
    world.agree_with_root([&] {
      const std::string rows = results->add(benchmark, reports);
      for (ClusterOutput& output : outputs) output.add(rows, *results);
    });
  }
  progress.reset();
  world.patience = HUGE_VAL;  // standard output may be slow to drain
  world.agree_with_root([&] {
    results->complete = true;
    std::vector<std::function<void()>> deliveries;
    for (ClusterOutput& output : outputs) deliveries.emplace_back([&] { output.finish(*results); });
    deliver(deliveries);
  });
  const bool failed = results && (!results->summary.passed() ||
                                  (options.fail_on_slow && results->summary.any_slow()));
  return world.any(failed) ? kFailureFound : kSuccess;
}

}  // namespace

Command mpi_bench_command() {
  return {"bench", "Time kernels on all ranks at once, and name the slow and the wrong ones",
          "mpirun -n 4 hotloop-mpi bench --kernel cholesky --variant best --out nodes.json",
          with_options(declare_flags, run_benchmarks)};
}

}  // namespace hotloop
