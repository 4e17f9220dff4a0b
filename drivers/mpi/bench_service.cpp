#include "drivers/mpi/bench_service.hpp"

#include "drivers/bench/runner.hpp"
#include "drivers/bench/scaling.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/mpi/rank_worker.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"

namespace hotloop {
namespace {

// The workers of all ranks, which meet through their ranks.
class AllWorkers : public Group {
 public:
  explicit AllWorkers(Channel& channel) : channel_(channel) {}

 private:
  bool meet(bool timing, const Work& load) override {
    channel_.send(to_text({{"timing", timing}}));
    while (!channel_.is_closed()) {
      if (const auto answer = channel_.receive(0)) return Json::parse(*answer)["any_timing"];
      load();
    }
    std::_Exit(kFailureFound);  // the job is over
  }

  Channel& channel_;
};

class BenchService {
 public:
  BenchService(const BenchRequest& request, const BenchmarkFlags& flags, Group& group)
      : request_(request),
        flags_(flags),
        lineup_(available_lineup(request_)),
        runner_(flags, request.patience, group, request.host_label) {
    if (lineup_.contenders.empty()) refuse_unavailable();
    experiments_ = plan_experiments(request_, flags, lineup_);
    for (const Match& match : matches_of(experiments_)) {
      for (const Benchmark& one : match) benchmarks_[row_name(one)] = one;
    }
  }

  Json answer(const Json& request) {
    if (request.contains("plan")) return plan();
    return attempt([&] {
      return request.contains("time") ? time(request["time"]) : ceilings(request["ceilings"]);
    });
  }

 private:
  [[nodiscard]] Json plan() const {
    Json benchmarks = Json::array();
    for (const Match& match : matches_of(experiments_)) {
      for (const Benchmark& one : match) {
        Json benchmark{{"name", row_name(one)}};
        benchmark.update(one.experiment->identify(*one.contender));
        benchmarks.push_back(benchmark);
      }
    }
    const Json objection = attempt([&] {
      refuse_unavailable();
      require_memory(experiments_);
      return Json();
    });
    return {{"benchmarks", benchmarks},
            {"context", describe_run("hotloop-mpi", request_, lineup_, machine_facts())},
            {"unavailable", lineup_.unavailable},
            {"objection", objection}};
  }

  Json ceilings(const Json& benchmark) {
    for (const Experiment& experiment : experiments_) {
      if (benchmark["kernel"] != Json(experiment.kernel->name) ||
          benchmark["case"] != Json(experiment.label())) {
        continue;
      }
      return {{"ceilings", runner_.measure_ceilings(experiment)}};
    }
    return Json::object();
  }

  Json time(const std::vector<std::string>& names) {
    Match match;
    for (const std::string& name : names) match.push_back(benchmarks_[name]);
    Json all = Json::array();
    for (Runner::Timed& timed : runner_.run(match)) {
      print_message(timed.output);
      if (!timed.rows.is_null()) scaling_.annotate(timed.rows);
      all.push_back(std::move(timed.rows));
    }
    return {{"rows", all}};
  }

  void refuse_unavailable() const {
    if (!lineup_.unavailable.empty()) throw Refusal("{}", lineup_.unavailable[0].reason);
  }

  [[nodiscard]] std::string row_name(const Benchmark& benchmark) const {
    return flags_.row_name(benchmark.experiment->name(*benchmark.contender));
  }

  const BenchRequest& request_;
  const BenchmarkFlags& flags_;
  Lineup lineup_;
  std::vector<Experiment> experiments_;
  std::map<std::string, Benchmark> benchmarks_;
  Runner runner_;
  Scaling scaling_;
};

}  // namespace

void serve_bench(const BenchRequest& request, const BenchmarkFlags& flags, Channel& channel) {
  AllWorkers group(channel);
  prepare_teams(request);
  BenchService service(request, flags, group);
  while (const std::optional<std::string> asked = channel.receive()) {
    channel.send(to_text(service.answer(Json::parse(*asked)), -1));
  }
}

}  // namespace hotloop
