#include "drivers/engine/turns.hpp"

#include <unistd.h>

#include <algorithm>

namespace hotloop {
namespace {

constexpr double kSliceSeconds = 1e-3;
constexpr double kCompanionSliceSeconds = 1.5e-4;
constexpr Length kCompanionLength{2e-3};

// A disturbed slice is always tried this often, and a short one for as long as that stays cheap.
constexpr int kFewestAttempts = 3;
constexpr int kMostAttempts = 40;
constexpr double kMostSecondsWasted = 0.06;

bool has_had(const Lane& lane, Length length, double times = 1) {
  const Repetition& current = lane.repetitions.back();
  if (length.calls > 0) return current.calls() >= length.calls;
  double seconds = 0;
  for (const Slice& slice : current.slices) seconds += slice.length();
  return !current.slices.empty() && seconds >= times * length.seconds;
}

int attempts_allowed(const Lane& lane) {
  const auto last = lane.repetitions.rbegin();
  if (last[0].is_disturbed) return 1;
  const bool is_hopeless =
      lane.repetitions.size() > 2 && last[1].is_disturbed && last[2].is_disturbed;
  return is_hopeless ? kFewestAttempts : kMostAttempts;
}

// False if the lane has failed.
bool add_slice(Lane& lane, Length length) {
  Repetition& current = lane.repetitions.back();
  SliceRequest request{kSliceSeconds};
  if (lane.is_companion) {
    request.seconds = kCompanionSliceSeconds;
  } else if (length.calls > 0) {
    request.calls = length.calls - current.calls();
  } else {
    request.seconds = std::min(length.seconds, kSliceSeconds);
  }
  double wasted = 0;
  for (int attempt = 1;; ++attempt) {
    const std::optional<Slice> slice = lane.take(request);
    if (!slice) return false;
    wasted += slice->length();
    const bool is_last = attempt >= attempts_allowed(lane) ||
                         (attempt >= kFewestAttempts && wasted > kMostSecondsWasted);
    if (slice->is_disturbed && !is_last) continue;
    current.is_disturbed |= slice->is_disturbed;
    current.slices.push_back(*slice);
    return true;
  }
}

void shuffle(std::vector<Lane*>& lanes, Random& random) {
  for (Index i = std::ssize(lanes) - 1; i > 0; --i) std::swap(lanes[i], lanes[random.below(i + 1)]);
}

}  // namespace

double Repetition::seconds() const {
  double sum = 0;
  for (const Slice& slice : slices) sum += slice.seconds;
  return sum;
}

Index Repetition::calls() const {
  Index sum = 0;
  for (const Slice& slice : slices) sum += slice.calls;
  return sum;
}

double Repetition::seconds_per_call() const { return seconds() / static_cast<double>(calls()); }

std::map<std::string, double> Repetition::figures() const {
  std::map<std::string, double> means;
  std::map<std::string, double> calls;
  for (const Slice& slice : slices) {
    const auto weight = static_cast<double>(slice.calls);
    for (const auto& [name, value] : slice.figures) {
      means[name] += (value - means[name]) * weight / (calls[name] += weight);
    }
  }
  return means;
}

void take_turns(std::vector<Lane*> lanes, Length length, Random* random) {
  std::erase_if(lanes, [](Lane* lane) { return !lane->get_ready(); });
  for (Lane* lane : lanes) lane->repetitions.emplace_back();
  const auto lacks = [&](const Lane* lane) {
    return !lane->is_companion && !has_had(*lane, length);
  };
  for (int turn = 0; std::ranges::any_of(lanes, lacks); ++turn) {
    if (turn % 2 == 0 && random != nullptr) shuffle(lanes, *random);
    for (Lane*& lane : lanes) {
      // Those of like speed stay in the same turns to the end. Only far longer slices drop out.
      if (!lane->is_companion && has_had(*lane, length, 2)) continue;
      if (!add_slice(*lane, length)) lane = nullptr;
    }
    std::erase(lanes, nullptr);
    std::reverse(lanes.begin(), lanes.end());
  }
}

void take_long_turn(Lane* lane, Length length, Group& group) {
  const bool is_ready = lane != nullptr && lane->get_ready();
  const auto load = [&] {
    if (!is_ready || !lane->take({kSliceSeconds})) usleep(1000);
  };
  group.together(load, [&] {
    if (!is_ready) return;
    if (lane->is_companion) length = kCompanionLength;
    lane->repetitions.emplace_back();
    while (!has_had(*lane, length) && add_slice(*lane, length)) continue;
  });
}

}  // namespace hotloop
