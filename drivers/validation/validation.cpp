#include "drivers/validation/validation.hpp"

#include <set>

#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/text.hpp"
#include "drivers/validation/ledger.hpp"
#include "drivers/validation/runs.hpp"

namespace hotloop {
namespace {

using Run = ValidationPlan::Run;

constexpr Index kDeathsBorne = 10;

// In the place of a kernel that it lacks, a study's library says so and aborts.
bool is_left_out(const Worker::End& death, const std::string& kernel) {
  return death.output.find("was left out of this study's library") != std::string::npos &&
         !death.story.starts_with(fmt::format("hotloop_{}_solve_", kernel));
}

// A library may bind to its own xerbla_, which ends the process as reference LAPACK's does.
bool is_proper_complaint(const Worker::End& death, Index argument) {
  const std::string complaint = fmt::format(" {} had an illegal value", argument);
  return death.kind == Worker::End::exit && argument > 0 &&
         death.output.find(complaint) != std::string::npos;
}

// Has a worker perform a plan's runs, and starts it again whenever one dies.
class Validation {
 public:
  explicit Validation(const ValidationRequest& request)
      : request_(request), plan_(request), ledger_(request, plan_) {}

  Json result() {
    std::set<std::string> stages;
    for (const Case& one : plan_.cases) stages.insert(stage_of(one));
    Progress progress(stages.size());
    std::vector<Run> runs = plan_.runs;
    Worker worker([&](Supervisor& supervisor) { perform_runs(request_, runs, supervisor); },
                  Worker::quiet);
    worker.patience = kIdleTimeouts * request_.timeout;
    while (!runs.empty()) {
      worker.start();
      if (!await_loading(worker, runs.front())) break;
      auto next = runs.begin();
      for (bool alive = true; alive && next != runs.end(); ++next) {
        const std::string stage = stage_of(*next->one);
        if (stages.erase(stage) != 0 && request_.show_progress) progress.start_step(stage);
        alive = await_run(worker, *next);
        if (!alive) judge_death(worker.end(), *next);
        request_.after_each_run();
      }
      runs.erase(runs.begin(), next);
      std::erase_if(runs, [&](const Run& run) { return gives_up_on(run); });
    }
    return ledger_.result();
  }

 private:
  static std::string stage_of(const Case& one) { return one.kernel + " " + one.precision; }

  bool await_loading(Worker& worker, const Run& first) {
    const std::optional<std::string> message = worker.receive();
    if (!message) {
      if (worker.end().kind == Worker::End::refusal) throw Refusal("{}", worker.end().how);
      ledger_.record(first, Measure::violation(worker.end().story), worker.end().output);
      return false;
    }
    const Json loaded = Json::parse(*message);
    if (const Json& fault = loaded["fault"]; !fault.is_null() && ledger_.library.is_null()) {
      ledger_.record(first, Measure::violation("loading the library: " + fault.get<std::string>()));
    }
    ledger_.library = loaded["library"];
    if (!loaded["gpu"].is_null()) ledger_.gpu = loaded["gpu"];
    return true;
  }

  // False if the worker died.
  bool await_run(Worker& worker, const Run& run) {
    const std::optional<std::string> message = worker.receive();
    if (!message) return false;
    const RunReport report = RunReport::decode(*message);
    int& threads_used = ledger_.tally_of(run).threads_used;
    threads_used = std::max(threads_used, report.threads_used);
    if (report.kind == RunReport::measured) {
      ledger_.record(run, report.measure);
    } else if (report.kind == RunReport::no_routine) {
      ledger_.record_lack(run);
    } else {
      ledger_.skip(run, report.measure.what, report.kind == RunReport::no_resources);
    }
    return true;
  }

  void judge_death(const Worker::End& death, const Run& run) {
    if (request_.lapack.empty() && is_left_out(death, run.one->kernel)) {
      left_out_.emplace(run.contender, run.one->kernel);
      ledger_.leave_out(run);
    } else if (!request_.lapack.empty() && is_proper_complaint(death, run.one->invalid_argument)) {
      ledger_.record(run, {});
    } else {
      // Waiting out a hang in every case would take hours.
      ledger_.tally_of(run).deaths += death.kind == Worker::End::hang ? kDeathsBorne : 1;
      ledger_.record(run, Measure::violation(death.story), death.output);
    }
  }

  bool gives_up_on(const Run& run) {
    if (left_out_.contains({run.contender, run.one->kernel})) return true;
    if (ledger_.tally_of(run).deaths < kDeathsBorne) return false;
    ledger_.skip(run, "given up after a hang or many crashes");
    return true;
  }

  const ValidationRequest& request_;
  ValidationPlan plan_;
  Ledger ledger_;
  std::set<std::pair<std::string, std::string>> left_out_;  // variants and their kernels
};

}  // namespace

Json run_validation(const ValidationRequest& request) { return Validation(request).result(); }

}  // namespace hotloop
