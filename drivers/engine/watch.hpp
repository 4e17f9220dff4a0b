// What the system did with this process's threads, as far as it tells without privileges.
#pragma once

#include <chrono>
#include <map>
#include <vector>

namespace hotloop {

// The calling thread's first.
std::vector<int> thread_ids();

// A count that grows by one for each small page that the process touches for the first time.
double pages_touched();

// Whether other work took a CPU from the calling thread, or from its team, since this was made.
class Watch {
 public:
  explicit Watch(bool whole_team);

  [[nodiscard]] double seconds_lost() const;
  [[nodiscard]] bool saw_disturbance() const;

 private:
  [[nodiscard]] double seconds_passed() const;

  std::map<int, double> waits_;  // by thread, the seconds for which it was runnable but not running
  long sleeps_;
  std::chrono::steady_clock::time_point start_;
  double cpu_seconds_;
};

// Counts the threads that run, for a peer, which does not tell.
class ThreadCensus {
 public:
  // Sends OpenMP's threads to sleep and waits for any others, since spinning looks like work.
  ThreadCensus();

  [[nodiscard]] int threads_that_ran() const;

 private:
  std::map<int, double> cpu_seconds_;
};

}  // namespace hotloop
