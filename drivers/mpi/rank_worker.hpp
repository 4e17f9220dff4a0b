// A rank runs no kernel itself. A worker does, so that a crash, a hang or the kernel's
// out-of-memory killer costs one result, and not the job. All their messages are JSON objects.
#pragma once

#include "drivers/machine/share.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/worker.hpp"

namespace hotloop {

// What stands for an answer where there is none. `kind` is cannot_run, crash or timeout.
Json failure(const std::string& kind, const std::string& message);

// Runs `work`, and turns what it throws into a failure().
Json attempt(const std::function<Json()>& work);

class RankWorker {
 public:
  // Forking is not safe once MPI has started. So this must come before, and forks a go-between that
  // supervises the workers. `service` answers each request until the channel closes.
  explicit RankWorker(const Worker::Work& service);
  RankWorker(const RankWorker&) = delete;
  RankWorker& operator=(const RankWorker&) = delete;
  // An orderly end has the worker reaped, so that its time counts as the job's.
  ~RankWorker() { go_between_.dismiss(); }

  // The answer, or a failure(). Starts a fresh worker if the last one has ended.
  Json ask(const Json& request);

  // Both hold from the first request on.
  Share share;
  double timeout = 0;  // in seconds, for an answer or a beat, beyond a request's own `seconds`

 private:
  Worker go_between_;
  bool has_asked_ = false;
};

}  // namespace hotloop
