// The commands that scripts/hotloop_tools implements.
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "drivers/commands/commands.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/installation.hpp"

namespace hotloop {
namespace {

int run_in_python() {
  const char* chosen = std::getenv("HOTLOOP_PYTHON");
  std::vector<std::string> words{chosen != nullptr && *chosen != '\0' ? chosen : "python3",
                                 installation_folder() / "share/hotloop/hotloop_tools"};
  words.insert(words.end(), command_arguments().begin(), command_arguments().end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  setenv("HOTLOOP_PROGRAM", program_path().c_str(), 1);
  // Under OMP_PROC_BIND, the runtime has pinned this thread, and every child would inherit that.
  Topology::here().bind_this_thread(Topology::here().cpus());
  execvp(argv[0], argv.data());
  throw Refusal("{} needs Python 3.10 or later, but cannot run {}: {}", words[2], words[0],
                std::strerror(errno));
}

Command python_command(const char* name, const char* summary) {
  return {name, summary, "", [](Flags&) { return run_in_python; }, true};
}

}  // namespace

std::vector<Command> python_commands() {
  return {
      python_command("study", "Build your kernel or ours with several toolchains, and compare"),
      python_command("bisect", "Find the flags, or the pass, that make a toolchain slow or wrong"),
      python_command("submit", "Run a study through Slurm"),
      python_command("compare", "Say which benchmarks are faster or slower, and how surely"),
      python_command("loops", "Analyse the inner loops of a kernel, a function or a listing"),
      python_command("report", "Turn runs and studies into one HTML page")};
}

}  // namespace hotloop
