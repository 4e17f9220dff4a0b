// Keeps each CPU's wrong answers and failures, and says how to repeat them.
#pragma once

#include "drivers/check/exercises.hpp"
#include "drivers/check/host.hpp"
#include "drivers/machine/seats.hpp"

namespace hotloop {

class Incidents {
 public:
  struct Event {
    int cpu = 0;
    Failure failure;
    const Programme* programme = nullptr;  // one without exercises tests the memory
    const Exercise* exercise = nullptr;    // if it is known
    double at = 0;                         // by machine_seconds()
    std::int64_t count = 1;
    Cpus witnesses{};  // other CPUs that it takes to see it again
  };

  Incidents(const CheckRequest& request, const std::map<int, Seat>& seats, std::string host,
            double start)
      : request_(request), seats_(seats), host_(std::move(host)), start_(start) {}

  // A burn-in tells of each CPU's first at once.
  void note(const Event& event, std::int64_t seed);
  [[nodiscard]] std::vector<Incident> all() const;

 private:
  [[nodiscard]] std::string rerun(const Event& event, std::int64_t seed) const;

  const CheckRequest& request_;
  const std::map<int, Seat>& seats_;
  std::string host_;
  double start_;
  std::map<std::pair<int, std::string>, Incident> by_cpu_and_kind_;
};

}  // namespace hotloop
