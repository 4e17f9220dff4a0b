#include "drivers/engine/play.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/mpi/job.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"

namespace hotloop {
namespace {

int run_or_refuse(int argc, char** argv) {
  try {
    share_openmp_runtime(argv);
    default_threads();  // reads the mask and OMP_NUM_THREADS before anything changes them
    const int status =
        run_command_line({mpi_check_command(), mpi_bench_command(), mpi_validate_command(),
                          mpi_comd_command(), mpi_solve_command()},
                         argc, argv, "hotloop-mpi");
    flush_standard_output();
    return status;
  } catch (const JointRefusal&) {
    throw;
  } catch (const std::exception& error) {
    if (World::has_started()) World::abort(error.what());
    // Any rank that liked its flags is waiting in join_job().
    join_job([] { throw; });
    return kRefused;
  }
}

}  // namespace
}  // namespace hotloop

int main(int argc, char** argv) {
  using namespace hotloop;
  guard_streams();
  if (const std::optional<int> socket = socket_to_play_on(argc, argv)) return play(*socket);
  int status = kRefused;
  try {
    status = run_or_refuse(argc, argv);
  } catch (const JointRefusal&) {  // NOLINT(bugprone-empty-catch): rank 0 has said why
  }
  World::finish();
  return status;
}
