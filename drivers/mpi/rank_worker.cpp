#include "drivers/mpi/rank_worker.hpp"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// A killed job leaves no child behind.
pid_t fork_dependent() {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) std::_Exit(kFailureFound);
  }
  return child;
}

[[noreturn]] void work(const RankWorker::Service& service, Channel& channel, const Json& share) {
  channel.send({{"pid", getpid()}});
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // take the worker, and spare its rank
  const Json last_words = attempt([&] {
    confine_to({share["cpus"], share["ranks_on_node"], share["memory"]});
    service(channel);
    return Json::object();
  });
  channel.send({{"last_words", last_words}});
  std::_Exit(kSuccess);
}

Json await_end(pid_t worker) {
  int status = 0;
  while (waitpid(worker, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status)) {
    return failure("crash", fmt::format("exited with status {}", WEXITSTATUS(status)));
  }
  const int signal = WTERMSIG(status);
  return failure("crash", fmt::format("ended by signal {} ({}){}", signal, strsignal(signal),
                                      signal == SIGKILL ? ", perhaps for lack of memory" : ""));
}

[[noreturn]] void start_workers(const RankWorker::Service& service, Channel channel) {
  std::signal(SIGCHLD, SIG_DFL);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // whatever a peer prints is no result
  while (const std::optional<Json> request = channel.receive()) {
    if (!request->contains("start")) continue;  // meant for a worker that has ended
    const pid_t worker = fork_dependent();
    if (worker == 0) work(service, channel, (*request)["start"]);
    channel.send({{"ended", worker > 0 ? await_end(worker)
                                       : failure("cannot_run", "cannot start a process")}});
  }
  std::_Exit(kSuccess);
}

}  // namespace

Json failure(const std::string& kind, const std::string& message) {
  return {{"failure", kind}, {"message", message}};
}

Json attempt(const std::function<Json()>& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return failure("cannot_run", "out of memory");
  } catch (const std::exception& error) {
    return failure("cannot_run", error.what());
  }
}

RankWorker::RankWorker(const Service& service) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
    parent_of_workers_ = fork_dependent();
    if (parent_of_workers_ == 0) {
      close(ends[0]);
      start_workers(service, Channel(ends[1]));
    }
  }
  if (parent_of_workers_ <= 0) throw Refusal("cannot start a process: {}", std::strerror(errno));
  close(ends[1]);
  channel_ = Channel(ends[0]);
}

RankWorker::~RankWorker() {
  if (channel_.is_closed()) kill(parent_of_workers_, SIGKILL);
  channel_.close();
  if (worker_ > 0) kill(worker_, SIGKILL);
  waitpid(parent_of_workers_, nullptr, 0);
}

Json RankWorker::ask(const Json& request) {
  if (worker_ == 0) {
    channel_.send({{"start",
                    {{"cpus", share.cpus},
                     {"ranks_on_node", share.ranks_on_node},
                     {"memory", share.memory}}}});
    Json started = await();
    if (!started.contains("pid")) return started;
    worker_ = started["pid"];
  }
  channel_.send(request);
  return await();
}

Json RankWorker::await() {
  constexpr double kSecondsToDie = 10;
  std::optional<Json> message = channel_.receive(timeout);
  while (message && message->contains("still_working")) message = channel_.receive(timeout);
  if (message && !message->contains("ended") && !message->contains("last_words")) return *message;

  Json cause;
  if (message) {
    cause = message->front();
  } else if (channel_.is_closed()) {
    cause = failure("crash", "this rank can start no more workers");
  } else {
    cause = failure("timeout", fmt::format("stopped after {:g} s; see --timeout", timeout));
    if (worker_ > 0) kill(worker_, SIGKILL);
  }
  while (!channel_.is_closed() && !(message && message->contains("ended"))) {
    message = channel_.receive(kSecondsToDie);
    if (!message) channel_.close();  // it is stuck in the kernel
  }
  worker_ = 0;
  return cause;
}

}  // namespace hotloop
