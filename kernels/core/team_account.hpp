// Whether a team pays. OpenMP's regions begin and end only when every thread has a CPU, so on a
// crowded machine a short call waits for whole time slices. The caller then does better alone.
#pragma once

#include <algorithm>
#include <chrono>

namespace hotloop::kernels {

class TeamAccount {
 public:
  using Clock = std::chrono::steady_clock;
  using Duration = Clock::duration;

  [[nodiscard]] bool allows_team(Clock::time_point now) const { return now >= alone_until_; }

  // Reading the threads' own clocks would show in a short region, so it waits for a long one.
  [[nodiscard]] bool wants_work_timed(Clock::time_point now) const { return now < timed_until_; }

  void note_region(Clock::time_point start, Clock::time_point end) {
    if (end - start > kLongRegion) timed_until_ = std::max(timed_until_, end + kTimedSpell);
  }

  // `work` is the CPU time of all its threads, and so about what one would have taken.
  void note_work(Clock::time_point start, Clock::time_point end, Duration work) {
    credit_ = std::min(credit_ + work - (end - start), kMostCredit);
    if (credit_ == kMostCredit) pause_ = kShortestPause;
    if (credit_ >= Duration::zero()) return;
    alone_until_ = end + pause_;
    timed_until_ = alone_until_ + kTimedSpell;
    pause_ = std::min(2 * pause_, kLongestPause);
    credit_ = kCreditToTryAgain;
  }

 private:
  static constexpr Duration kLongRegion = std::chrono::microseconds(300);
  static constexpr Duration kTimedSpell = std::chrono::milliseconds(50);
  static constexpr Duration kMostCredit = std::chrono::milliseconds(20);  // for a passing stall
  static constexpr Duration kCreditToTryAgain = std::chrono::milliseconds(1);  // to wake the team
  // A try that fails costs some 10 ms: a time slice, and then the idle threads' spinning.
  static constexpr Duration kShortestPause = std::chrono::milliseconds(125);
  static constexpr Duration kLongestPause = std::chrono::seconds(1);

  Clock::time_point alone_until_{};
  Clock::time_point timed_until_{};
  Duration pause_ = kShortestPause;
  Duration credit_ = kMostCredit;
};

}  // namespace hotloop::kernels
