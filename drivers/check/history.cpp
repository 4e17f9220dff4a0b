#include "drivers/check/history.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace hotloop {

// None is longer than a second, which is how long an interruption waits.
Calendar::Calendar(double duration)
    : shortest_cycle_(std::clamp(duration / 16, 0.05, 0.2)),
      longest_cycle_(std::clamp(duration / 25, shortest_cycle_, 1.0)) {}

double Calendar::next_cycle_seconds() const {
  return std::clamp(planned_ / 6, shortest_cycle_, longest_cycle_);
}

std::size_t Calendar::advance() {
  constexpr double kGrowth = 1.0 / 8;
  const double seconds = next_cycle_seconds();
  if (spans.empty() || spans.back() + seconds > kGrowth * planned_) spans.push_back(0);
  spans.back() += seconds;
  planned_ += seconds;
  return spans.size() - 1;
}

History::History(const std::vector<double>& by_period) {
  for (const double rate : by_period) add(periods_.size(), rate);
}

void History::add(std::size_t period, double rate) {
  periods_.resize(period + 1);
  if (rate <= 0) return;
  periods_.back().sum += rate;
  ++periods_.back().count;
}

double History::at(std::size_t period) const {
  if (period >= periods_.size() || periods_[period].count == 0) return 0;
  return periods_[period].sum / periods_[period].count;
}

double History::level(const std::vector<double>& spans) const {
  constexpr std::size_t kFewestPeriods = 3;
  std::vector<std::pair<double, double>> measured;
  double seconds = 0;
  for (std::size_t period = 0; period < spans.size(); ++period) {
    if (at(period) == 0) continue;
    measured.emplace_back(at(period), spans[period]);
    seconds += spans[period];
  }
  if (measured.size() < kFewestPeriods) return 0;
  std::ranges::sort(measured, std::greater());
  auto one = measured.begin();
  for (double covered = one->second; covered < seconds / 4;) covered += (++one)->second;
  return one->first;
}

double History::kept(const std::vector<double>& spans) const {
  const double seconds = std::reduce(spans.begin(), spans.end());
  std::vector<double> before;
  double closing = 0;
  double start = 0;
  for (std::size_t period = 0; period < spans.size(); start += spans[period++]) {
    if (start < seconds * 2 / 3) {
      before.push_back(at(period));
    } else {
      closing = std::max(closing, at(period));
    }
  }
  if (before.size() < 2) return 1;
  std::ranges::sort(before, std::greater());
  double lowest = closing > 0 ? closing : before[1];
  // A long period is a mean over many cycles, so it counts even if the rate comes back.
  constexpr double kSustainedSeconds = 30;
  for (std::size_t period = 0; period < spans.size(); ++period) {
    if (spans[period] >= kSustainedSeconds && at(period) > 0) lowest = std::min(lowest, at(period));
  }
  return lowest < before[1] ? lowest / before[1] : 1;
}

}  // namespace hotloop
