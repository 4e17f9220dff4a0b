#include "drivers/bench/anonymizer.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/mpi/cluster_validation.hpp"
#include "drivers/mpi/job.hpp"
#include "drivers/mpi/rank_worker.hpp"
#include "drivers/support/error.hpp"
#include "drivers/validation/files.hpp"

namespace hotloop {
namespace {

void serve_validation(ValidationRequest request, Supervisor& rank) {
  request.after_each_run = [&] { rank.beat(); };
  while (const std::optional<std::string> asked = rank.receive()) {
    request.show_progress = Json::parse(*asked)["show_progress"];
    rank.send(to_text(abridge_validation(run_validation(request)), -1));
  }
}

ClusterValidation combine(std::vector<std::string> reports) {
  ClusterValidation all;
  std::string first_failure;
  for (std::string& text : reports) {
    Json report = Json::parse(std::exchange(text, {}));
    if (first_failure.empty()) first_failure = report["result"].value("message", "");
    all.add(std::move(report["rank"]), std::move(report["result"]));
  }
  // What no rank can do is the user's mistake, and what only some cannot is a finding.
  if (!all.has_results()) throw Refusal("{}", first_failure);
  return all;
}

int run_validations(const ValidationRequest& request) {
  RankWorker worker([&](Supervisor& rank) { serve_validation(request, rank); });
  std::optional<ValidationFiles> files;
  World& world = join_job();
  world.agree_with_root([&] { files.emplace(request); });
  worker.share = take_share(world);

  const Json rank{{"rank", world.rank},
                  {"host", name_nodes(world, request.host_label)[world.rank]},
                  {"cpus", format_cpus(worker.share.cpus)}};
  // Beyond the longest that a run may take, and that a whole validation takes.
  worker.timeout = 100 * request.timeout;
  world.patience = 360 * std::max(request.timeout, 10.0);
  Json result = worker.ask({{"show_progress", world.is_root()}});
  if (result.contains("failure")) {
    result["message"] = Anonymizer(request.host_label).text(result["message"]);
  }
  std::vector<std::string> reports =
      world.gather(to_text({{"rank", rank}, {"result", result}}, -1));
  world.patience = HUGE_VAL;  // standard output may be slow to drain
  bool failed = false;
  world.agree_with_root([&] {
    const ClusterValidation all = combine(std::move(reports));
    failed = !all.passed();
    const std::string json = request.json || files->out ? all.to_json() : "";
    files->deliver(request.json ? json : all.to_text(), json, files->junit ? all.to_junit() : "");
    if (const std::string gap = all.common_gap(); !gap.empty()) throw Refusal("{}", gap);
  });
  return world.any(failed) ? kFailureFound : kSuccess;
}

}  // namespace

Command mpi_validate_command() {
  return {"validate", "Check every kernel and variant on all ranks, and name the wrong ones",
          "mpirun -n 4 hotloop-mpi validate --quick",
          with_options<ValidationRequest>(declare, run_validations)};
}

}  // namespace hotloop
