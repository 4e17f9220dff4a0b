// A rank runs no kernel itself. A worker process does, so that a crash, a hang or the kernel's
// out-of-memory killer costs one result, and not the job.
#pragma once

#include <sys/types.h>

#include <functional>

#include "drivers/machine/share.hpp"
#include "drivers/support/child_process.hpp"

namespace hotloop {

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

  ChildProcess parent_of_workers_;
  Channel& channel_ = parent_of_workers_.channel;
  pid_t worker_ = 0;
};

}  // namespace hotloop
