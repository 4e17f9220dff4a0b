#include "drivers/support/child_process.hpp"

#include <omp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// LLVM's runtime reads its variables again in a child, and version 14 then crashes on a list of
// places. It binds no thread there in any case.
pid_t fork_with_openmp() {
  const char* setting = std::getenv("OMP_PLACES");
  if (setting == nullptr) return fork();
  const std::string places = setting;
  unsetenv("OMP_PLACES");
  const pid_t id = fork();
  if (id == 0) omp_get_max_threads();  // makes it read them now
  setenv("OMP_PLACES", places.c_str(), 1);
  return id;
}

}  // namespace

void require_for_child(bool succeeded) {
  if (!succeeded) throw Refusal("cannot start a worker process: {}", std::strerror(errno));
}

ChildProcess::ChildProcess(const std::function<void(Channel&)>& work) {
  std::array<int, 2> ends{};
  require_for_child(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  channel.open(ends[0]);
  Channel to_parent;
  to_parent.open(ends[1]);

  std::fflush(nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // if a launcher left it ignored, there would be no status to get
  const pid_t parent = getpid();
  id_ = fork_with_openmp();
  require_for_child(id_ >= 0);
  if (id_ > 0) return;

  channel.close();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    if (getppid() == parent) work(to_parent);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::abort();
  }
  std::_Exit(kSuccess);
}

std::optional<ChildProcess::End> ChildProcess::end() {
  reap(WNOHANG);
  return end_;
}

ChildProcess::End ChildProcess::await_end() {
  reap(0);
  return end_.value_or(End{});
}

void ChildProcess::stop() {
  if (!end_) kill(id_, SIGKILL);
  reap(0);
}

void ChildProcess::reap(int options) {
  int status = 0;
  while (!end_) {
    const pid_t ended = waitpid(id_, &status, options);
    if (ended == id_) {
      end_ = WIFSIGNALED(status) ? End{.signal = WTERMSIG(status)}
                                 : End{.status = WEXITSTATUS(status)};
    } else if (ended == 0 || errno != EINTR) {
      return;
    }
  }
}

}  // namespace hotloop
