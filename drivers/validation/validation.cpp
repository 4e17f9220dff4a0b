#include "drivers/validation/validation.hpp"

#include <set>

#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/text.hpp"
#include "drivers/validation/ledger.hpp"
#include "drivers/validation/steps.hpp"

namespace hotloop {
namespace {

using Step = ValidationPlan::Step;

constexpr Index kDeathsBorne = 10;

// In the place of a kernel that it lacks, a study's library says so and aborts.
bool is_left_out(const Worker::Death& death, const std::string& kernel) {
  return death.output.find("was left out of this study's library") != std::string::npos &&
         !death.description.starts_with(fmt::format("hotloop_{}_solve_", kernel));
}

// A library may bind to its own xerbla_, which ends the process as reference LAPACK's does.
bool is_proper_complaint(const Worker::Death& death, Index argument) {
  const std::string complaint = fmt::format(" {} had an illegal value", argument);
  return death.kind == Worker::Death::exit && argument > 0 &&
         death.output.find(complaint) != std::string::npos;
}

// Runs a plan's steps in a worker, and starts another whenever one dies.
class Supervisor {
 public:
  explicit Supervisor(const ValidationRequest& request)
      : request_(request), plan_(request), ledger_(request, plan_) {}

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
        if (!alive) judge_death(worker.death(), *next);
        request_.after_each_step();
      }
      steps.erase(steps.begin(), next);
      std::erase_if(steps, [&](const Step& step) { return gives_up_on(step); });
    }
    return ledger_.result();
  }

 private:
  static std::string stage_of(const Case& one) { return one.kernel + " " + one.precision; }

  bool await_loading(Worker& worker, const Step& first) {
    const std::optional<std::string> loading = worker.receive();
    const StepReport report = loading ? StepReport::decode(*loading) : StepReport{};
    if (report.kind == StepReport::refused) throw Refusal("{}", report.measure.what);
    const std::optional<std::string> description = loading ? worker.receive() : std::nullopt;
    if (!description) {
      ledger_.record(first, Measure::violation(worker.death().description), worker.death().output);
      return false;
    }
    if (!report.measure.passed() && ledger_.library.is_null()) {
      ledger_.record(first, Measure::violation("loading the library: " + report.measure.what));
    }
    ledger_.library = Json::parse(*description);
    return true;
  }

  // False if the worker died.
  bool await_step(Worker& worker, const Step& step) {
    const std::optional<std::string> message = worker.receive();
    if (!message) return false;
    const StepReport report = StepReport::decode(*message);
    int& threads_used = ledger_.tally_of(step).threads_used;
    threads_used = std::max(threads_used, report.threads_used);
    if (report.kind == StepReport::measured) {
      ledger_.record(step, report.measure);
    } else if (report.kind == StepReport::no_routine) {
      ledger_.record_lack(step);
    } else {
      ledger_.skip(step, report.measure.what, report.kind == StepReport::no_resources);
    }
    return true;
  }

  void judge_death(const Worker::Death& death, const Step& step) {
    if (request_.lapack.empty() && is_left_out(death, step.one->kernel)) {
      left_out_.emplace(step.subject, step.one->kernel);
      ledger_.leave_out(step);
    } else if (!request_.lapack.empty() && is_proper_complaint(death, step.one->invalid_argument)) {
      ledger_.record(step, {});
    } else {
      // Waiting out a hang in every case would take hours.
      ledger_.tally_of(step).deaths += death.kind == Worker::Death::hang ? kDeathsBorne : 1;
      ledger_.record(step, Measure::violation(death.description), death.output);
    }
  }

  bool gives_up_on(const Step& step) {
    if (left_out_.contains({step.subject, step.one->kernel})) return true;
    if (ledger_.tally_of(step).deaths < kDeathsBorne) return false;
    ledger_.skip(step, "given up after a hang or many crashes");
    return true;
  }

  const ValidationRequest& request_;
  ValidationPlan plan_;
  Ledger ledger_;
  std::set<std::pair<std::string, std::string>> left_out_;  // variants and their kernels
};

}  // namespace

Json run_validation(const ValidationRequest& request) { return Supervisor(request).run(); }

}  // namespace hotloop
