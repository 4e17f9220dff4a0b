#include "drivers/engine/seating.hpp"

#include <omp.h>

#include <set>

#include "drivers/engine/watch.hpp"
#include "drivers/machine/team.hpp"

namespace hotloop {

Seating::Seating(std::vector<Cpus> binding, Threads threads)
    : binding_(std::move(binding)), threads_(threads) {
  std::set<int> all;
  for (const Cpus& cpus : binding_) all.insert(cpus.begin(), cpus.end());
  all_cpus_.assign(all.begin(), all.end());
}

void Seating::gather() const {
  if (threads_ == peers_own) {
    omp_set_num_threads(1);
    const std::vector<int> ids = thread_ids();
    for (std::size_t i = 0; i < ids.size(); ++i) set_binding(binding_[i % size()], ids[i]);
  } else {
    on_whole_team(size(), [&](int rank) { set_binding(binding_[rank]); });
  }
  // A thread that the peer starts inherits this mask, and all such would otherwise share one CPU.
  if (threads_ != ours) set_binding(all_cpus_);
}

void Seating::wake() const {
  if (threads_ != peers_own) on_whole_team(size(), [](int) {});
}

std::vector<Cpus> Seating::binding() const {
  if (threads_ == peers_own) return binding_;
  std::vector<Cpus> reported(binding_.size());
  on_whole_team(size(), [&](int rank) { reported[rank] = binding_of_this_thread(); });
  return reported;
}

}  // namespace hotloop
