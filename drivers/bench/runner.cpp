#include "drivers/bench/runner.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <deque>
#include <sstream>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/leads.hpp"
#include "drivers/bench/rows.hpp"
#include "drivers/machine/limits.hpp"

namespace hotloop {
namespace {

// Or a contender that always hangs would hold up every match.
constexpr int kTimeoutsBorne = 3;
// After a larger match, waiting workers would hold on to large workspaces.
constexpr double kMostBytesBeforeRest = 1 << 30;

double memory_of_all_teams(const Match& match) {
  std::set<const Experiment*> counted{nullptr};
  double bytes = 0;
  for (const Benchmark& one : match) {
    if (counted.insert(one.experiment).second) bytes += one.experiment->memory_needed();
  }
  return bytes;
}

}  // namespace

// Through its own reporter, so that the format is its own in every version.
Json google_benchmark_context() {
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.Finalize();
  return Json::parse(text.str())["context"];
}

std::vector<Match> matches_of(const std::vector<Experiment>& experiments) {
  std::vector<Match> matches;
  for (const Experiment& next : experiments) {
    if (matches.empty() || matches.back()[0].experiment->problem() != next.problem()) {
      matches.emplace_back();
    }
    for (const Entrant* contender : next.contenders) matches.back().push_back({&next, contender});
  }
  return matches;
}

// The lanes of one match: for each benchmark its own, and those of the two ceilings over it.
class Runner::Field {
 public:
  struct Entry {
    KernelLane* lane = nullptr;
    PairedCeiling peak{};
    PairedCeiling stream{};
  };

  Field(const Runner& runner, const Match& match)
      : runner_(runner),
        reserve_(memory_of_all_teams(match) < kMostBytesBeforeRest ? runner.reserve : nullptr),
        spare_memory_(available_memory() - memory_of_all_teams(match)),
        is_short_of_memory(spare_memory_ < 0),
        stage_(is_short_of_memory) {
    for (const Benchmark& benchmark : match) {
      // Every process of a group has these three places, so that all meet the same load in each.
      const std::size_t place = lanes.size();
      lanes.resize(place + 3);
      entries.emplace_back();
      if (benchmark.experiment != nullptr) enter(benchmark, entries.back(), &lanes[place]);
    }
  }

  void require_ceilings() const {
    for (const auto& [experiment, prober] : probers_) prober.require_success();
  }

 private:
  void enter(const Benchmark& benchmark, Entry& entry, Lane** places) {
    const Experiment& experiment = *benchmark.experiment;
    places[0] = entry.lane =
        &kernels_.emplace_back(experiment, *benchmark.contender, stage_, runner_.patience_,
                               reserve_, runner_.flags_.perf_counters);
    const auto measured = runner_.ceilings_.find({experiment.threads, experiment.placement});
    const Workload* workload = entry.lane->workload();
    if (measured == runner_.ceilings_.end() || !workload || benchmark.contender->is_on_gpu) return;
    const auto& peak = measured->second.peak(benchmark.contender->name, experiment.precision);
    const auto& stream = measured->second.stream(workload->working_set);
    const Cost cost = experiment.kernel->cost(experiment);
    const bool may_limit = 2 * cost.bytes / stream.per_second > cost.flops / peak.per_second;
    entry.peak = {join(experiment, peak, places[1]), peak.per_second};
    entry.stream = {may_limit ? join(experiment, stream, places[2]) : nullptr, stream.per_second};
  }

  // Where turns are short, one lane serves all benchmarks of the team. Null if there is no room.
  const Lane* join(const Experiment& experiment, const Ceilings::Probe& probe, Lane*& place) {
    ProbeLane*& known = probes_by_name_[{&experiment, &probe}];
    if (known != nullptr && &runner_.group_ == &alone() && !is_short_of_memory) return known;
    if (known == nullptr && probe.bytes > std::max(spare_memory_, 0.0)) return nullptr;
    if (known == nullptr) spare_memory_ -= probe.bytes;
    Prober& prober = probers_
                         .try_emplace(&experiment, experiment.threads, experiment.placement,
                                      runner_.patience_, reserve_)
                         .first->second;
    place = known = &probes_.emplace_back(prober, probe.name);
    known->is_companion = true;
    return known;
  }

  const Runner& runner_;
  Reserve* reserve_;
  double spare_memory_;

 public:
  const bool is_short_of_memory;
  std::vector<Entry> entries;
  std::vector<Lane*> lanes;

 private:
  Stage stage_;
  std::deque<KernelLane> kernels_;
  std::map<const Experiment*, Prober> probers_;
  std::deque<ProbeLane> probes_;
  std::map<std::pair<const Experiment*, const Ceilings::Probe*>, ProbeLane*> probes_by_name_;
};

Json Runner::measure_ceilings(const Experiment& experiment) {
  const auto [found, is_new] =
      ceilings_.try_emplace({experiment.threads, experiment.placement}, experiment.threads,
                            experiment.placement, group_, patience_);
  return is_new ? found->second.to_json() : Json();
}

std::vector<Runner::Timed> Runner::run(const Match& match) {
  const Field field(*this, match);
  for (const Field::Entry& entry : field.entries) {
    if (entry.lane == nullptr || timeouts_in_a_row_[&entry.lane->entrant] < kTimeoutsBorne)
      continue;
    entry.lane->player.failure = {
        "timeout", fmt::format("given up after {} timeouts in a row", kTimeoutsBorne)};
  }
  run_rounds(field.lanes, rounds, group_, field.is_short_of_memory);
  field.require_ceilings();

  std::vector<Timed> results(match.size());
  std::vector<Standing> standings;
  for (std::size_t i = 0; i < match.size(); ++i) {
    const auto& [lane, peak, stream] = field.entries[i];
    if (lane == nullptr) continue;
    std::optional<Failure>& failure = lane->player.failure;
    if (failure) failure->message = Anonymizer(host_label_).text(failure->message);
    int& timeouts = timeouts_in_a_row_[&lane->entrant];
    timeouts = failure && failure->kind == "timeout" ? timeouts + 1 : 0;
    results[i] = {rows_of(*lane, flags_, peak, stream), lane->player.output};
    standings.push_back({&lane->experiment, &lane->entrant, &results[i].rows});
  }
  if (finds_leads) add_leads(standings);
  return results;
}

}  // namespace hotloop
