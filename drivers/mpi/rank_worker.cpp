#include "drivers/mpi/rank_worker.hpp"

#include <fstream>

namespace hotloop {
namespace {

Json failure_by(const Worker::End& end) {
  if (end.kind == Worker::End::hang) return failure("timeout", end.story + "; see --timeout");
  return failure(end.kind == Worker::End::refusal ? "cannot_run" : "crash", end.story);
}

void relay(const Worker::Work& service, Supervisor& rank) {
  const std::optional<std::string> first = rank.receive();
  if (!first) return;
  const Json terms = Json::parse(*first);
  const Share share{terms["cpus"], terms["ranks_on_node"], terms["memory"]};
  Topology::here().bind_this_thread(share.cpus);  // so that it disturbs no other rank's worker
  const auto serve = [&](Supervisor& supervisor) {
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // take the worker, and spare its rank
    confine_to(share);
    service(supervisor);
  };
  Worker worker(serve, Worker::loud);
  while (const std::optional<std::string> request = rank.receive()) {
    const double length = Json::parse(*request).value("seconds", 0.0);
    worker.patience = terms["timeout"].get<double>() + std::max(length, 0.0);
    std::optional<std::string> answer;
    const Json lack = attempt([&] {
      answer = worker.ask(*request);
      return answer ? Json() : failure_by(worker.end());
    });
    rank.send(answer ? *answer : to_text(lack, -1));
  }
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

RankWorker::RankWorker(const Worker::Work& service)
    : go_between_([service](Supervisor& rank) { relay(service, rank); }, Worker::loud) {
  go_between_.start();
}

Json RankWorker::ask(const Json& request) {
  if (!std::exchange(has_asked_, true)) {
    go_between_.send(to_text({{"cpus", share.cpus},
                              {"ranks_on_node", share.ranks_on_node},
                              {"memory", share.memory},
                              {"timeout", timeout}}));
  }
  go_between_.send(to_text(request, -1));
  const std::optional<std::string> answer = go_between_.receive();
  return answer ? Json::parse(*answer) : failure("crash", "this rank can start no more workers");
}

}  // namespace hotloop
