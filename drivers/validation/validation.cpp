#include "drivers/validation/validation.hpp"

#include <map>
#include <set>

#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/text.hpp"
#include "drivers/validation/steps.hpp"

namespace hotloop {
namespace {

using Step = ValidationPlan::Step;

constexpr int kFormatVersion = 1;
constexpr Index kFailuresListed = 4;  // of each tally and family, so that none hides another
constexpr Index kDeathsBorne = 10;

// Of one kernel, precision and subject.
struct Tally {
  Index runs = 0;
  Index failures = 0;
  Index not_run = 0;
  Index deaths = 0;
  int threads_used = 0;
  Measure worst;
  std::string worst_case;
  std::map<std::string, Index> failures_by_family;
};

// Runs a plan's steps in a worker, and starts another whenever one dies.
class Supervisor {
 public:
  explicit Supervisor(const ValidationRequest& request) : request_(request), plan_(request) {}

  Json run() {
    std::set<std::string> stages;
    for (const Case& one : plan_.cases) stages.insert(stage_of(one));
    Progress progress(stages.size());
    for (std::vector<Step> steps = plan_.steps; !steps.empty();) {
      Worker worker([&](const Worker& self) { run_steps(request_, steps, self); },
                    kIdleTimeouts * request_.timeout);
      if (!await_loading(worker, steps.front())) break;
      auto next = steps.begin();
      for (bool alive = true; alive && next != steps.end(); ++next) {
        const std::string stage = stage_of(*next->one);
        if (stages.erase(stage) != 0 && request_.show_progress) progress.start_step(stage);
        alive = await_step(worker, *next);
        request_.after_each_step();
      }
      steps.erase(steps.begin(), next);
      std::erase_if(steps, [&](const Step& step) { return gives_up_on(step); });
    }
    return to_json();
  }

 private:
  static std::string stage_of(const Case& one) { return one.kernel + " " + one.precision; }

  Tally& tally_of(const Step& step) {
    return tallies_[{step.one->kernel, step.one->precision, step.subject}];
  }

  bool await_loading(Worker& worker, const Step& first) {
    const std::optional<std::string> loading = worker.receive();
    const StepReport report = loading ? StepReport::decode(*loading) : StepReport{};
    if (report.kind == StepReport::refused) throw Refusal("{}", report.measure.what);
    const std::optional<std::string> description = loading ? worker.receive() : std::nullopt;
    if (!description) {
      record(first, Measure::violation(worker.death().description), worker.death().output);
      return false;
    }
    if (!report.measure.passed() && library_.is_null()) {
      record(first, Measure::violation("loading the library: " + report.measure.what));
    }
    library_ = Json::parse(*description);
    return true;
  }

  // False if the worker died.
  bool await_step(Worker& worker, const Step& step) {
    Tally& tally = tally_of(step);
    if (const std::optional<std::string> message = worker.receive()) {
      const StepReport report = StepReport::decode(*message);
      tally.threads_used = std::max(tally.threads_used, report.threads_used);
      if (report.kind == StepReport::measured) {
        record(step, report.measure);
      } else {
        skip(step, report.measure.what);
      }
      return true;
    }
    const Worker::Death& death = worker.death();
    if (death.kind == Worker::Death::exit && step.one->name.starts_with(kInvalidArgument) &&
        death.output.find("illegal value") != std::string::npos) {
      skip(step, "the library binds to its own xerbla_, which ends the process");
    } else {
      // Waiting out a hang in every case would take hours.
      tally.deaths += death.kind == Worker::Death::hang ? kDeathsBorne : 1;
      record(step, Measure::violation(death.description), death.output);
    }
    return false;
  }

  bool gives_up_on(const Step& step) {
    if (tally_of(step).deaths < kDeathsBorne) return false;
    skip(step, "given up after a hang or many crashes");
    return true;
  }

  void skip(const Step& step, const std::string& reason) {
    ++tally_of(step).not_run;
    ++skips_[{step.one->kernel, reason}];
  }

  void record(const Step& step, const Measure& measure, const std::string& output = "") {
    Tally& tally = tally_of(step);
    ++tally.runs;
    if (tally.worst.keep_worst(measure)) tally.worst_case = step.one->name;
    if (measure.passed()) return;
    ++tally.failures;
    if (++tally.failures_by_family[split(step.one->name, '/').front()] > kFailuresListed) return;
    failures_.push_back({{"kernel", step.one->kernel},
                         {"variant", step.subject},
                         {"precision", step.one->precision},
                         {"threads", step.threads},
                         {"case", step.one->name},
                         {"message", measure.describe()},
                         {"output", output},
                         {"rerun", rerun_command(request_, step)}});
  }

  [[nodiscard]] Json to_json() const {
    Json results = Json::array();
    Index runs = 0;
    for (const auto& [key, tally] : tallies_) {
      runs += tally.runs;
      results.push_back(
          {{"kernel", key[0]},
           {"variant", key[2]},
           {"precision", key[1]},
           {"runs", tally.runs},
           {"failures", tally.failures},
           {"not_run", tally.not_run},
           {"threads_used", tally.threads_used > 0 ? Json(tally.threads_used) : Json()},
           {"error_ratio", tally.worst.ratio},
           {"error_limit", tally.worst.limit},
           {"worst_case", tally.worst_case}});
    }
    if (runs == 0) throw Refusal("nothing could be checked: {}", skips_.begin()->first[1]);
    std::vector<Skip> skipped = plan_.skipped;
    for (const auto& [key, count] : skips_) {
      skipped.push_back({fmt::format("{} runs of {}", count, key[0]), key[1]});
    }
    return {{"format_version", kFormatVersion},
            {"passed", failures_.empty()},
            {"quick", request_.quick},
            {"library", library_},
            {"results", results},
            {"failures", failures_},
            {"skipped", skipped},
            {"machine", machine_facts()}};
  }

  const ValidationRequest& request_;
  ValidationPlan plan_;
  Json library_;
  Json failures_ = Json::array();
  std::map<std::array<std::string, 3>, Tally> tallies_;
  std::map<std::array<std::string, 2>, Index> skips_;  // by kernel and reason
};

}  // namespace

Json run_validation(const ValidationRequest& request) { return Supervisor(request).run(); }

}  // namespace hotloop
