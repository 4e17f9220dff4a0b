#include "drivers/mpi/rank_worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

#include "drivers/mpi/failure.hpp"

namespace hotloop {
namespace {

Json failure_by(const ChildProcess::End& end) {
  if (end.signal == 0) return failure("crash", fmt::format("exited with status {}", end.status));
  return failure("crash",
                 fmt::format("ended by signal {} ({}){}", end.signal, strsignal(end.signal),
                             end.signal == SIGKILL ? ", perhaps for lack of memory" : ""));
}

// The worker talks to the rank directly. Returns why it ended.
Json run_worker(const RankWorker::Service& service, Channel& to_rank, const Json& share) {
  ChildProcess worker([&](Channel& to_parent) {
    to_rank.send({{"pid", getpid()}});
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // take the worker, and spare its rank
    to_parent.send(attempt([&] {
      confine_to({share["cpus"], share["ranks_on_node"], share["memory"]});
      service(to_rank);
      return Json::object();
    }));
  });
  const ChildProcess::End end = worker.await_end();
  return worker.channel.receive(0).value_or(failure_by(end));
}

void start_workers(const RankWorker::Service& service, Channel& to_rank) {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // whatever a peer prints is no result
  while (const std::optional<Json> request = to_rank.receive()) {
    if (!request->contains("start")) continue;  // meant for a worker that has ended
    to_rank.send(
        {{"ended", attempt([&] { return run_worker(service, to_rank, (*request)["start"]); })}});
  }
}

}  // namespace

RankWorker::RankWorker(const Service& service)
    : parent_of_workers_([&](Channel& to_rank) { start_workers(service, to_rank); }) {}

RankWorker::~RankWorker() {
  if (channel_.is_closed()) return;
  // An orderly end has the worker reaped, so that its time counts as the job's.
  channel_.close();
  if (worker_ > 0) kill(worker_, SIGKILL);
  parent_of_workers_.await_end();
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
  if (message && !message->contains("ended")) return *message;

  Json cause;
  if (message) {
    cause = (*message)["ended"];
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
