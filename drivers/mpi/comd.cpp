#include "drivers/comd/run.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/mpi/job.hpp"

namespace hotloop {
namespace {

int run_comd(const comd::Options& given) {
  comd::Options options = given;
  const World& world = settle_in_job(options.execution);
  return comd::run(options, world);
}

}  // namespace

Command mpi_comd_command() {
  return {"comd", "Stand in for CoMD, with one domain shared among the ranks",
          "mpirun -n 4 hotloop-mpi comd -x 40 -y 40 -z 20", with_options(comd::declare, run_comd)};
}

}  // namespace hotloop
