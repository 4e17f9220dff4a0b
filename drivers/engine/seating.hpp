// A worker's team, on the CPUs that its supervisor chose for every contender.
#pragma once

#include <vector>

#include "drivers/machine/topology.hpp"

namespace hotloop {

class Seating {
 public:
  enum Threads {
    ours,       // OpenMP's
    peers,      // OpenMP's too, but a peer may end some and start others
    peers_own,  // not OpenMP's, whose idle threads would only spin beside them
  };

  // `binding` has each thread's CPUs.
  Seating(std::vector<Cpus> binding, Threads threads);

  // Starts or wakes the threads, and puts each in its place. Refuses if there are too few.
  void gather() const;
  // Only wakes them.
  void wake() const;

  // As the system reports it.
  [[nodiscard]] std::vector<Cpus> binding() const;
  [[nodiscard]] int size() const { return static_cast<int>(binding_.size()); }
  [[nodiscard]] const Cpus& all_cpus() const { return all_cpus_; }

 private:
  std::vector<Cpus> binding_;
  Threads threads_;
  Cpus all_cpus_;
};

}  // namespace hotloop
