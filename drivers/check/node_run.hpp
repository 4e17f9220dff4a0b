// Checks the CPUs that this process was given, and keeps their rates. It judges nothing.
#pragma once

#include <list>

#include "drivers/check/crew.hpp"
#include "drivers/check/history.hpp"
#include "drivers/check/incidents.hpp"
#include "drivers/machine/load.hpp"

namespace hotloop {

class NodeRun {
 public:
  // Starts the workers. `memory` is this process's part of what the job may use, in bytes.
  NodeRun(const CheckRequest& request, const std::vector<Programme>& programmes, std::string host,
          double memory);

  // Makes all inputs anew.
  void reseed(std::int64_t seed);
  // Runs cycles for about that long, and until there are enough to judge, unless it is interrupted.
  // After the last, it reads back whatever memory has only been written.
  Host run(double seconds, bool is_last);

 private:
  struct Measured {
    Rate rate;
    std::vector<History> by_cpu{};
    std::vector<History> widths{};
  };

  [[nodiscard]] Host record() const;
  [[nodiscard]] std::vector<double> shares_of_other_guests() const;
  void run_cycle();
  [[nodiscard]] std::vector<double> seconds_of_exercises(const Crew& crew) const;
  std::vector<Json> collect(Crew& crew, double seconds);
  void keep_rates(const Crew& crew, const std::vector<Json>& answers, std::size_t period);
  void compare_digests(const Crew& crew, const std::vector<Json>& answers);

  const CheckRequest& request_;
  const double start_;
  const std::map<int, Seat> seats_ = machine_seats();
  const Cpus cpus_ = Topology::here().cpus();
  Host host_;
  Incidents incidents_;
  std::list<Crew> crews_;  // the last tests the memory
  Calendar calendar_;
  std::vector<Measured> measured_;
  std::vector<double> seconds_run_, seconds_lost_;  // by CPU
  bool may_share_cores_ = false;                    // with other guests of its host
  std::int64_t seed_;
  LoadWatch load_;
};

}  // namespace hotloop
