// How many OpenMP threads to run, and where.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/machine/topology.hpp"

namespace hotloop {

inline constexpr int kMostThreads = 4096;

// OMP_NUM_THREADS if it is set, and otherwise one per usable core within the CPU quota.
int default_threads();

// One thread per core, within a quota of CPUs that `processes` share.
int threads_within(int cores, std::optional<double> quota, int processes = 1);

// Keeps all later teams on these CPUs, and within this process's part of the CPU quota.
void confine_teams(const Cpus& cpus, int processes);

// The variable through which the user has taken charge of binding, if any.
std::optional<std::string> user_binding();

// Sets the team's size and, unless the user is in charge, binds each thread to one CPU.
// With `foreign_threads`, the main thread gets all the team's CPUs: threads that a peer starts
// inherit its mask, and would otherwise all share one.
// Returns the CPUs of each thread that the runtime granted.
std::vector<Cpus> bind_team(int threads, Placement placement, bool foreign_threads = false);

}  // namespace hotloop
