#include "drivers/comd/run.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/job_facts.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

int run_alone(const comd::Options& options) {
  if (launched_tasks() > 1) {
    throw Refusal(
        "{} ranks would each run a copy; start 'hotloop-mpi comd' to share one simulation",
        launched_tasks());
  }
  return comd::run(options, Ranks());
}

}  // namespace

Command comd_command() {
  return {"comd", "Stand in for CoMD, in one process", "hotloop comd -x 8 -y 8 -z 8 -N 50",
          with_options(comd::declare, run_alone)};
}

}  // namespace hotloop
