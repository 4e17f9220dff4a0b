#include "drivers/check/conductor.hpp"
#include "drivers/check/interruption.hpp"
#include "drivers/check/node_run.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

class ThisNode : public Nodes {
 public:
  ThisNode(const CheckRequest& request, const std::vector<Programme>& programmes)
      : name_(request.bench.host_label.empty() ? node_name() : request.bench.host_label) {
    try {
      run_.emplace(request, programmes, name_, std::min(available_memory(), booked_memory()));
    } catch (const Refusal& refusal) {
      obstacle_ = refusal.what();  // the files must not go on showing an earlier pass
    }
  }

  void reseed(std::int64_t seed) override {
    if (run_) run_->reseed(seed);
  }

  std::vector<Host> run(double seconds, bool is_last) override {
    if (!run_) return {{.host = name_, .obstacle = obstacle_}};
    return {run_->run(seconds, is_last)};
  }

 private:
  std::string name_;
  std::optional<NodeRun> run_;
  std::string obstacle_;
};

int run_check(const CheckRequest& request) {
  const std::vector<Programme> programmes = plan_check(request);
  Conductor conductor(request, rate_names(programmes));
  watch_for_interruptions();
  ThisNode node(request, programmes);
  return conductor.conduct(node);
}

}  // namespace

Command check_command() {
  return {"check", "Check every core and the memory of this node, or burn it in",
          "hotloop check --for 30s --out node.json",
          with_options<CheckRequest>(declare, run_check)};
}

}  // namespace hotloop
