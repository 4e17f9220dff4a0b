// CoMD's timers, with two more: forceHalo and check.
#pragma once

#include <array>
#include <cstdint>

#include "drivers/support/stopwatch.hpp"

namespace hotloop::comd {

enum class Timer {
  total,
  loop,
  timestep,
  position,
  velocity,
  redistribute,
  atom_halo,
  force,
  eam_halo,
  force_halo,
  comm_halo,
  comm_reduce,
  check
};

// Indented as CoMD prints them, under the timer that includes them.
inline constexpr std::array kTimerNames{
    "total",          "loop",         "timestep", "  position",  "  velocity",
    "  redistribute", "    atomHalo", "  force",  "    eamHalo", "    forceHalo",
    "commHalo",       "commReduce",   "check"};

class Timers {
 public:
  struct Reading {
    std::int64_t calls = 0;
    double seconds = 0;
  };

  template <class Work>
  void time(Timer timer, const Work& work) {
    add(timer, seconds_taken(work));
  }
  void add(Timer timer, double seconds) {
    Reading& reading = readings_[static_cast<std::size_t>(timer)];
    ++reading.calls;
    reading.seconds += seconds;
  }

  const Reading& operator[](Timer timer) const {
    return readings_[static_cast<std::size_t>(timer)];
  }
  // With the waits for other ranks.
  [[nodiscard]] double communicating() const {
    return (*this)[Timer::comm_halo].seconds + (*this)[Timer::comm_reduce].seconds;
  }

 private:
  std::array<Reading, kTimerNames.size()> readings_{};
};

}  // namespace hotloop::comd
