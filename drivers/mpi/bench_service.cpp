#include "drivers/mpi/bench_service.hpp"

#include "drivers/bench/runner.hpp"
#include "drivers/mpi/rank_worker.hpp"
#include "drivers/support/error.hpp"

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
  BenchService(const BenchOptions& options, const BenchmarkFlags& flags, Group& group)
      : request_(options.request),
        flags_(flags),
        lineup_(available_lineup(request_)),
        runner_(flags, group) {
    if (lineup_.contenders.empty()) refuse_unavailable();
    experiments_ = plan_experiments(request_, flags, lineup_);
  }

  Json answer(const Json& request) {
    if (request.contains("plan")) return plan();
    if (request.contains("time")) return time();
    return attempt([&] { return prepare(request["prepare"], request["ceilings"]); });
  }

 private:
  [[nodiscard]] Json plan() const {
    Json benchmarks = Json::array();
    for (const Experiment& experiment : experiments_) {
      for (const Contender* contender : experiment.contenders) {
        Json benchmark{{"name", row_name(experiment, *contender)}};
        benchmark.update(experiment.identify(*contender));
        benchmarks.push_back(benchmark);
      }
    }
    const Json objection = attempt([&] {
      refuse_unavailable();
      require_memory(experiments_);
      return Json();
    });
    return {{"benchmarks", benchmarks},
            {"context", describe_run("hotloop-mpi", request_, lineup_)},
            {"unavailable", lineup_.unavailable},
            {"objection", objection}};
  }

  Json prepare(const std::string& name, bool with_ceilings) {
    const Experiment& experiment = choose(name);
    if (&experiment != prepared_) workload_.reset();
    Json ceilings = with_ceilings ? runner_.measure_ceilings(experiment) : Json();
    if (!workload_) {
      require_memory({experiment});
      workload_ = experiment.prepare();
      prepared_ = &experiment;
    }
    return {{"ceilings", std::move(ceilings)}};
  }

  Json time() {
    Json timed;
    runner_.run(next_, *workload_, [&](Json rows) { timed["rows"] = std::move(rows); });
    return timed;
  }

  void refuse_unavailable() const {
    if (!lineup_.unavailable.empty()) throw Refusal("{}", lineup_.unavailable[0].reason);
  }

  [[nodiscard]] std::string row_name(const Experiment& experiment,
                                     const Contender& contender) const {
    return experiment.name(contender) +
           (flags_.iterations > 0 ? fmt::format("/iterations:{}", flags_.iterations) : "") +
           "/manual_time";
  }

  const Experiment& choose(const std::string& name) {
    for (const Experiment& experiment : experiments_) {
      for (const Contender* contender : experiment.contenders) {
        if (row_name(experiment, *contender) != name) continue;
        next_ = experiment;
        next_.contenders = {contender};
        return experiment;
      }
    }
    throw Refusal("it can no longer be loaded");
  }

  const BenchRequest& request_;
  const BenchmarkFlags& flags_;
  Lineup lineup_;
  std::vector<Experiment> experiments_;
  Runner runner_;
  Experiment next_;
  const Experiment* prepared_ = nullptr;
  std::unique_ptr<Workload> workload_;
};

}  // namespace

void serve_bench(const BenchOptions& options, const BenchmarkFlags& flags, Channel& channel) {
  AllWorkers group(channel);
  prepare_teams(options.request);
  BenchService service(options, flags, group);
  while (const std::optional<std::string> request = channel.receive()) {
    channel.send(to_text(service.answer(Json::parse(*request)), -1));
  }
}

}  // namespace hotloop
