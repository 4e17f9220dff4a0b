// How many OpenMP threads to run, and where.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "drivers/machine/topology.hpp"

namespace hotloop {

inline constexpr int kMostThreads = 4096;

// The largest team that OpenMP's settings allow.
int thread_limit();

// OMP_NUM_THREADS if it is set, and otherwise one per usable core within the CPU quota.
int default_threads();

// One thread per core, within a quota of CPUs that `processes` share.
int threads_within(int cores, std::optional<double> quota, int processes = 1);

// How many of these CPUs this process's part of the CPU quota can keep busy, and at least one.
int within_quota(int cpus);

// Keeps all later teams on these CPUs, and within this process's part of the CPU quota.
void confine_teams(const Cpus& cpus, int processes);

// From now on hwloc places the threads, whatever the environment says. Refuses if it cannot.
void insist_on_placement();

// Who binds the threads: "hwloc", "none", or the variable that the runtime follows.
std::string binder();

// Sets the team's size and, if hwloc is the binder, binds each thread to one CPU. Returns each
// thread's CPUs, as the system reports them. Refuses if the team is smaller or elsewhere than
// asked.
std::vector<Cpus> bind_team(int threads, Placement placement);

// The same for a while, in a process whose workers then need the CPUs.
class BorrowedTeam {
 public:
  BorrowedTeam(int threads, Placement placement);
  BorrowedTeam(const BorrowedTeam&) = delete;
  BorrowedTeam& operator=(const BorrowedTeam&) = delete;
  ~BorrowedTeam();

  const std::vector<Cpus> binding;
};

// What bind_team() gives, without keeping the team.
const std::vector<Cpus>& binding_of_team(int threads, Placement placement);

// Calls `work` on that many threads, wherever they are. Refuses if OpenMP grants fewer.
void on_whole_team(int threads, const std::function<void(int rank)>& work);

// As bind_team(), but every thread may use all usable CPUs.
void free_team(int threads);

// A runtime ends the process if a thread cannot start, so this tries `start_team` in a worker, and
// refuses if that ends or refuses. It forks, so call it before any team or peer has threads.
void rehearse_team(
    int threads, void (*start_team)(int) = [](int count) { bind_team(count, Placement::compact); });

// How many threads with these CPUs can run at once.
int cpus_granted(std::vector<Cpus> bindings);

}  // namespace hotloop
