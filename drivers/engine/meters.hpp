// What a slice measures besides time.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hotloop {

// How fast the calling thread's core runs now, from a chain of operations of known latency.
double cycles_per_second();

// How many no-ops the calling thread gets through in a cycle now. A lower clock leaves that as it
// is, and work on the core's other hardware thread lowers it. It takes a few microseconds.
double core_width();

// The processor's own counts, in this thread and in all that it starts from now on.
class Counters {
 public:
  struct Event {
    std::string name;
    std::uint32_t type;  // these two as perf_event_open takes them
    std::uint64_t config;
  };

  static std::vector<Event> hardware_events();

  explicit Counters(const std::vector<Event>& events = hardware_events());
  Counters(const Counters&) = delete;
  Counters& operator=(const Counters&) = delete;
  ~Counters();

  void start();
  // Since start(). Without any event that had to share its counter in that time.
  [[nodiscard]] std::map<std::string, double> counts() const;

  std::string obstacle;  // to any that cannot be counted

 private:
  struct Reading {
    std::uint64_t count = 0, enabled = 0, running = 0;
  };
  struct Counter {
    int file;
    Reading at_start{};
  };

  static Reading reading_of(int file);

  std::map<std::string, Counter> counters_;
};

// The power of all processor packages, by RAPL. `root` is where /sys is found.
class PowerMeter {
 public:
  explicit PowerMeter(const std::filesystem::path& root = "/");

  void start();
  [[nodiscard]] double watts() const;  // since start()

  std::string obstacle;

 private:
  struct Package {
    std::filesystem::path file;
    double range;  // in microjoules, after which the count starts again
    double at_start = 0;
  };

  std::vector<Package> packages_;
  std::chrono::steady_clock::time_point start_;
};

// One sentence on what this machine does not let us read, or nothing.
std::string describe_unmeasured();

}  // namespace hotloop
