// A rank runs no kernel itself. A worker process does, so that a crash, a hang or the kernel's
// out-of-memory killer costs one result, and not the job.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "drivers/machine/share.hpp"
#include "drivers/mpi/channel.hpp"

namespace hotloop {

// The answer of a worker that has none. `kind` is cannot_run, crash or timeout.
Json failure(const std::string& kind, const std::string& message);

class RankWorker {
 public:
  // Runs in the worker, within its share. It answers each request until the channel closes.
  using Service = std::function<void(Channel&)>;

  // Forking is not safe once MPI or an OpenMP team has started. So this must come before both, and
  // forks a process whose only job is to fork the workers.
  explicit RankWorker(const Service& service);
  RankWorker(const RankWorker&) = delete;
  RankWorker& operator=(const RankWorker&) = delete;
  ~RankWorker();

  // The answer, or a failure(). Starts a fresh worker if the last one has ended.
  Json ask(const Json& request);

  Share share;
  double timeout = HUGE_VAL;  // in seconds, for an answer or a {"still_working": true}

 private:
  Json await();

  Channel channel_;
  pid_t parent_of_workers_ = 0;
  pid_t worker_ = 0;
};

// Runs `work`, and turns what it throws into a failure().
Json attempt(const std::function<Json()>& work);

}  // namespace hotloop
