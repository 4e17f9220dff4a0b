#include "drivers/mpi/job.hpp"

#include <cstdlib>

#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Under a launcher that its MPI does not know, each task believes that it is alone.
void require_one_job(const World& world) {
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* tasks = std::getenv(variable);
    if (tasks == nullptr) continue;
    if (world.size > 1 || parse_number<int>(tasks).value_or(1) == 1) return;
    throw Refusal("{} tasks were started, but {} sees one; use its own mpirun, or srun --mpi=pmix",
                  tasks, world.library);
  }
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

std::string public_host_name(const World& world, const std::string& label) {
  if (label.empty()) return host_name();
  return world.nodes == 1 ? label : fmt::format("{}-{}", label, world.node);
}

Share take_share(const World& world) {
  const std::vector<Cpus> masks = world.exchange_on_node(Topology::here().cpus());
  Share share;
  world.agree([&] { share = share_of(world.rank_on_node, masks); });
  // The rank's own wakings then disturb no other rank's worker.
  Topology::here().bind_this_thread(share.cpus);
  return share;
}

}  // namespace hotloop
