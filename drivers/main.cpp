#include "drivers/commands/commands.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

int main(int argc, char** argv) {
  using namespace hotloop;
  guard_streams();
  try {
    share_openmp_runtime(argv);
    default_threads();  // reads the mask and OMP_NUM_THREADS before anything changes them
    std::vector<Command> commands{bench_command(),   validate_command(), solve_command(),
                                  machine_command(), comd_command(),     cholesky_command(),
                                  gaussian_command()};
    for (const Command& command : python_commands()) commands.push_back(command);
    const int status = run_command_line(commands, argc, argv);
    flush_standard_output();
    return status;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return kRefused;
}
