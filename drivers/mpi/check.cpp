// `hotloop-mpi check`. Rank 0 conducts, and every rank obeys its orders.
#include <set>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/check/conductor.hpp"
#include "drivers/check/interruption.hpp"
#include "drivers/check/links.hpp"
#include "drivers/check/node_run.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/mpi/job.hpp"
#include "drivers/mpi/link_trial.hpp"
#include "drivers/mpi/rank_worker.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// For an order, beyond its own length. Filling a large memory, or workers that hang, take longest.
constexpr double kSecondsOfSlack = 600;

void serve_check(const CheckRequest& request, Supervisor& rank) {
  const std::vector<Programme> programmes = plan_check(request);
  std::optional<NodeRun> run;
  while (const std::optional<std::string> text = rank.receive()) {
    const Json order = Json::parse(*text);
    Json answer = Json::object();
    if (order.contains("plan")) {
      answer["rates"] = rate_names(programmes);
    } else if (order.contains("host")) {
      const double memory =
          std::min(available_memory(), order["share"].get<double>() * booked_memory());
      run.emplace(request, programmes, order["host"], memory);
    } else if (order.contains("seed")) {
      run.value().reseed(order["seed"]);
    } else {
      answer = run.value().run(order["seconds"], order["is_last"]);
    }
    answer["was_interrupted"] = was_interrupted != 0;
    rank.send(to_text(answer, -1));
  }
}

// Unlike a benchmark's, these shares leave out no CPU, and no two have the same.
Share take_whole_share(const World& world) {
  const std::vector<Cpus> masks = world.exchange_on_node(Topology::here().cpus());
  Share share = take_share(world);
  const std::vector<Cpus> shares = world.exchange_on_node(share.cpus);
  std::map<int, int> owners;
  for (const std::vector<Cpus>& claims : {shares, masks}) {
    for (int rank = 0; rank < std::ssize(claims); ++rank) {
      for (const int cpu : claims[rank]) owners.try_emplace(cpu, rank);
    }
  }
  share.cpus.clear();
  for (const auto& [cpu, rank] : owners) {
    if (rank == world.rank_on_node) share.cpus.push_back(cpu);
  }
  share.part = static_cast<double>(share.cpus.size()) / static_cast<double>(owners.size());
  share.memory *= share.ranks_on_node * share.part;
  return share;
}

class CheckRank : public Nodes {
 public:
  CheckRank(World& world, RankWorker& worker, const CheckRequest& request)
      : world_(world),
        worker_(worker),
        anonymizer_(request.bench.host_label),
        names_(name_nodes(world, request.bench.host_label)),
        record_{names_[world.rank]} {
    std::set<std::string> seen;
    for (int rank = 0; rank < world.size; ++rank) {
      if (seen.insert(names_[rank]).second) leaders_.push_back(rank);
    }
  }

  [[nodiscard]] std::size_t nodes() const { return leaders_.size(); }

  // What no rank can do is the user's mistake, and what only some cannot is a finding.
  std::vector<std::string> agree_on_rates() {
    const Json plan = ask({{"plan", true}});
    const std::optional<int> able = world_.first(plan.contains("rates"));
    if (!able) world_.agree_with_root([&] { throw Refusal("{}", record_.obstacle); });
    return Json::parse(world_.broadcast(to_text(plan), able.value_or(0)))["rates"];
  }

  void start() { ask({{"host", record_.host}, {"share", worker_.share.part}}); }

  void reseed(std::int64_t seed) override { command({{"seed", seed}}); }

  std::vector<Host> run(double seconds, bool is_last) override {
    std::vector<Host> parts;
    for (std::string& text : command({{"seconds", seconds}, {"is_last", is_last}})) {
      parts.push_back(Json::parse(std::exchange(text, {})));
    }
    return merge_parts(std::move(parts));
  }

  void measure_links(std::vector<Host>& hosts) override {
    const std::vector<std::string> reports = command({{"links", true}});
    for (std::size_t node = 0; node < hosts.size(); ++node) {
      Json::parse(reports[leaders_[node]]).get_to(hosts[node].links);
    }
  }

  // On rank 0 it gives the order, and elsewhere follows it. Null is the last.
  std::vector<std::string> command(Json order) {
    order = Json::parse(world_.broadcast(to_text(order), 0));
    is_dismissed = order.is_null();
    if (is_dismissed) return {};
    world_.patience = 2 * (kSecondsOfSlack + std::max(order.value("seconds", 0.0), 0.0));
    const std::string report = order.contains("links") ? to_text(try_links()) : report_on(order);
    if (world_.any(was_interrupted != 0)) was_interrupted = 1;
    return world_.gather(report);
  }

  bool is_dismissed = false;

 private:
  // After a failure, the rank keeps what it had found until then.
  Json ask(const Json& order) {
    if (worker_.share.cpus.empty() || !record_.obstacle.empty()) return Json::object();
    Json answer = worker_.ask(order);
    if (answer.value("was_interrupted", false)) was_interrupted = 1;
    if (answer.contains("failure")) record_.obstacle = anonymizer_.text(answer["message"]);
    return answer;
  }

  std::string report_on(const Json& order) {
    if (const Json answer = ask(order); answer.contains("host")) answer.get_to(record_);
    return order.contains("seconds") ? to_text(record_, -1) : "";
  }

  [[nodiscard]] std::vector<Link> try_links() const {
    const auto node = std::ranges::find(leaders_, world_.rank) - leaders_.begin();
    std::vector<Link> links;
    for (const std::vector<int>& partners : plan_links(static_cast<int>(nodes()))) {
      static_cast<void>(world_.any(false));
      if (node == std::ssize(leaders_) || partners[node] == node) continue;
      const int partner = leaders_[partners[node]];
      links.push_back(try_link(world_, partner, names_[partner]));
    }
    return links;
  }

  World& world_;
  RankWorker& worker_;
  Anonymizer anonymizer_;
  std::vector<std::string> names_;  // of each rank's node
  std::vector<int> leaders_;        // each node's first rank
  Host record_;
};

int run_check(const CheckRequest& request) {
  watch_for_interruptions();
  RankWorker worker([&](Supervisor& rank) { serve_check(request, rank); });
  World& world = join_job();
  worker.share = take_whole_share(world);
  worker.timeout = kSecondsOfSlack;
  CheckRank rank(world, worker, request);
  const std::vector<std::string> rates = rank.agree_on_rates();
  std::optional<Conductor> conductor;
  world.agree_with_root([&] { conductor.emplace(request, rates, rank.nodes(), world.library); });
  rank.start();

  int status = kSuccess;
  while (!world.is_root() && !rank.is_dismissed) rank.command(nullptr);
  std::exception_ptr error;
  if (conductor) {
    try {
      status = conductor->conduct(rank);
    } catch (const Refusal&) {
      error = std::current_exception();
    }
    rank.command(nullptr);
  }
  world.agree_with_root([&] {
    if (error) std::rethrow_exception(error);
  });
  return std::stoi(world.broadcast(std::to_string(status), 0));
}

}  // namespace

Command mpi_check_command() {
  return {"check", "Check or burn in all nodes and their links, and name those to drain",
          "srun -N 8 --ntasks-per-node=1 --exclusive hotloop-mpi check --drain-list bad.txt",
          with_options<CheckRequest>(declare, run_check)};
}

}  // namespace hotloop
