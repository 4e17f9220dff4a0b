#include "drivers/mpi/job.hpp"

#include <map>

#include "drivers/machine/facts.hpp"
#include "drivers/machine/job_facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Under a launcher that its MPI does not know, each task believes that it is alone.
void require_one_job(const World& world) {
  if (world.size > 1 || launched_tasks() == 1) return;
  throw Refusal("{} tasks were started, but {} sees one; use its own mpirun, or srun --mpi=pmix",
                launched_tasks(), world.library);
}

}  // namespace

World& join_job(const std::function<void()>& check) {
  World& world = World::get();
  world.agree([&] {
    require_one_job(world);
    check();
  });
  return world;
}

std::vector<std::string> name_nodes(const World& world, const std::string& label) {
  std::vector<std::string> names = world.gather(node_name());
  const std::vector<std::string> hosts = world.gather(host_name());
  // Some launchers copy the first node's variables to all, and its name with them.
  std::map<std::string, std::string> host_of;
  for (std::size_t rank = 0; rank < hosts.size(); ++rank) {
    if (host_of.try_emplace(names[rank], hosts[rank]).first->second == hosts[rank]) continue;
    for (std::size_t i = 0; i < hosts.size(); ++i) names[i] = split(hosts[i], '.')[0];
    break;
  }
  if (!label.empty()) {
    std::map<std::string, std::size_t> numbers;
    for (const std::string& name : names) numbers.try_emplace(name, numbers.size() + 1);
    for (std::string& name : names) {
      name = numbers.size() == 1 ? label : fmt::format("{}-{}", label, numbers[name]);
    }
  }
  return Json::parse(world.broadcast(to_text(names, -1), 0));
}

Share take_share(const World& world) {
  const std::vector<Cpus> masks = world.exchange_on_node(Topology::here().cpus());
  Share share;
  world.agree([&] { share = share_of(world.rank_on_node, masks); });
  // The rank's own wakings then disturb no other rank's worker.
  Topology::here().bind_this_thread(share.cpus);
  return share;
}

World& settle_in_job(Execution& execution) {
  World& world = join_job();
  const Share share = take_share(world);
  confine_to(share);
  world.is_crowded = share.is_crowded || execution.threads > std::ssize(share.cpus);
  execution.may_fork = false;
  return world;
}

}  // namespace hotloop
