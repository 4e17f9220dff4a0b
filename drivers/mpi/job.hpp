// What all of hotloop-mpi's commands do first.
#pragma once

#include <functional>

#include "drivers/machine/share.hpp"
#include "drivers/mpi/world.hpp"
#include "drivers/support/command_line.hpp"
#include "drivers/support/variant_choice.hpp"

namespace hotloop {

Command mpi_bench_command();
Command mpi_check_command();
Command mpi_comd_command();
Command mpi_solve_command();
Command mpi_validate_command();

// Starts MPI, and has the ranks agree that they can begin. `check` may refuse.
World& join_job(const std::function<void()>& check = [] {});

// What a result calls each rank's node, given --host-label or an empty `label`.
std::vector<std::string> name_nodes(const World& world, const std::string& label);

// Shares out the node among its ranks.
Share take_share(const World& world);

// For a command that computes in the rank's own process: joins the job, and keeps to its share.
World& settle_in_job(Execution& execution);

}  // namespace hotloop
