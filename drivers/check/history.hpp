// Rates over a run of any length. The run is cut into periods that grow with the time so far, so
// that its first second is kept as well as its last hour, in a few dozen numbers.
#pragma once

#include <cstddef>
#include <vector>

namespace hotloop {

// A cycle runs every exercise once. All ranks have the same cycles and periods, since these follow
// from the plan and not from a clock.
class Calendar {
 public:
  explicit Calendar(double duration);

  [[nodiscard]] double next_cycle_seconds() const;
  // Counts that cycle, and returns its period.
  std::size_t advance();

  std::vector<double> spans;  // of the periods

 private:
  double shortest_cycle_;
  double longest_cycle_;
  double planned_ = 0;
};

// One rate of one CPU, or of a node.
class History {
 public:
  History() = default;
  explicit History(const std::vector<double>& by_period);

  // A rate of 0 is none.
  void add(std::size_t period, double rate);
  [[nodiscard]] double at(std::size_t period) const;

  // What it reaches for a quarter of the time, or 0 if too little was measured.
  [[nodiscard]] double level(const std::vector<double>& spans) const;
  // Its best in the last third, or else its lowest in a long period, over what it had reached twice
  // before that third. 1 if it has not sunk.
  [[nodiscard]] double kept(const std::vector<double>& spans) const;

 private:
  struct Period {
    double sum = 0;
    int count = 0;
  };

  std::vector<Period> periods_;
};

}  // namespace hotloop
