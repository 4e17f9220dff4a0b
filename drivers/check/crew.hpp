// A worker on every CPU, all with the same task. engine/drill.hpp is their side.
#pragma once

#include <deque>

#include "drivers/check/exercises.hpp"
#include "drivers/check/memory_plan.hpp"
#include "drivers/engine/remote_player.hpp"

namespace hotloop {

class Crew {
 public:
  // Starts them, and does not wait. With no exercises, each tests its part of the `memory`.
  Crew(Programme given, const Cpus& cpus, Patience patience,
       const std::vector<MemoryPart>& memory = {});
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  void send(const Json& request) const;
  // An answer for each CPU, or null. A worker may be silent for so many seconds.
  std::vector<Json> collect(double seconds);

  // Why that CPU's worker has ended, if it has, and only once.
  std::optional<Failure> news_of(std::size_t index);

  const Programme programme;

 private:
  std::deque<RemotePlayer> workers_;
  std::vector<bool> was_reported_;
};

}  // namespace hotloop
