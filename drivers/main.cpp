#include <unistd.h>

#include <cstdlib>

#include "drivers/commands/commands.hpp"
#include "drivers/engine/play.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

pid_t unfinished_process = 0;

// Reference LAPACK's xerbla_ exits with 0, and libgomp with 1, which both mean something here.
void refuse_early_exit() {
  if (getpid() != unfinished_process) return;
  std::fflush(stdout);
  complain("a library ended the process before the command had finished");
  std::_Exit(kRefused);
}

int run_or_refuse(int argc, char** argv) {
  try {
    if (argc == 3 && argv[1] == std::string("--rule")) return apply_rule(argv[2]);
    share_openmp_runtime(argv);
    default_threads();  // reads the mask and OMP_NUM_THREADS before anything changes them
    std::vector<Command> commands{bench_command(), check_command(),    validate_command(),
                                  solve_command(), machine_command(),  list_command(),
                                  comd_command(),  cholesky_command(), gaussian_command()};
    for (const Command& command : python_commands()) commands.push_back(command);
    if (argc > 1 && std::string_view(argv[1]).starts_with("internal-")) {
      commands = internal_commands();
    }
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

}  // namespace
}  // namespace hotloop

int main(int argc, char** argv) {
  using namespace hotloop;
  guard_streams();
  if (const std::optional<int> socket = socket_to_play_on(argc, argv)) return play(*socket);
  unfinished_process = getpid();
  std::atexit(refuse_early_exit);
  const int status = run_or_refuse(argc, argv);
  unfinished_process = 0;
  return status;
}
