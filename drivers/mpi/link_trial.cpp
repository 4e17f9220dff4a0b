#include "drivers/mpi/link_trial.hpp"

#include <algorithm>
#include <array>

#include "drivers/support/stopwatch.hpp"

namespace hotloop {
namespace {

// Both ends know what each message should hold.
class Rally {
 public:
  Rally(const World& world, int partner, const std::string& name)
      : world_(world), partner_(partner), name_(name) {}

  // The seconds that a message of so many words takes one way, as the lower rank sees it. A link
  // that drops packets is slow only at times, so the lower quartile counts and not the best.
  double time(std::size_t words, int most_trips) {
    constexpr double kSecondsAllowed = 0.05;
    constexpr std::size_t kFewestTrips = 5;
    std::vector<std::uint64_t> sent(words);
    std::vector<std::uint64_t> received(words);
    std::vector<double> times;
    double spent = 0;
    for (bool goes_on = true; goes_on;) {
      std::ranges::generate(sent, [&] { return pattern_ += 0x9e3779b97f4a7c15; });
      // This also has both ends ready before the clock starts.
      const bool wants_more = times.size() + 1 < kFewestTrips ||
                              (std::ssize(times) < most_trips && spent < kSecondsAllowed);
      goes_on = agree(wants_more ? 1 : 0) != 0;
      spent += times.emplace_back(seconds_taken([&] { trade(sent, received); }));
      is_intact_ = is_intact_ && received == sent;
    }
    std::ranges::sort(times);
    return agree(times[times.size() / 4] / 2);
  }

  bool was_intact() { return exchange(is_intact_ ? 1 : 0) != 0 && is_intact_; }

 private:
  [[nodiscard]] bool leads() const { return world_.rank < partner_; }

  template <class Values>
  void trade(const Values& sent, Values& received) const {
    if (leads()) World::send(std::as_bytes(std::span(sent)), partner_, name_);
    World::receive(std::as_writable_bytes(std::span(received)), partner_, name_);
    if (!leads()) World::send(std::as_bytes(std::span(sent)), partner_, name_);
  }

  [[nodiscard]] double exchange(double own) const {
    std::array<double, 1> other{};
    trade({own}, other);
    return other[0];
  }

  // The lower rank's value.
  [[nodiscard]] double agree(double own) const {
    const double other = exchange(own);
    return leads() ? own : other;
  }

  const World& world_;
  int partner_;
  const std::string& name_;
  std::uint64_t pattern_ = 0;
  bool is_intact_ = true;
};

}  // namespace

Link try_link(const World& world, int partner, const std::string& name) {
  constexpr std::size_t kLongMessage = 4 << 20;
  Rally rally(world, partner, name);
  const double latency = rally.time(1, 1000);
  const double seconds = rally.time(kLongMessage / 8, 20);
  return {name, to_four_digits(latency), to_four_digits(kLongMessage / seconds / 1e9),
          rally.was_intact()};
}

}  // namespace hotloop
