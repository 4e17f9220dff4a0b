// How contenders take turns, so that whatever happens to the machine happens to all of them.
#pragma once

#include <optional>
#include <vector>

#include "drivers/engine/group.hpp"
#include "drivers/engine/slice.hpp"
#include "validate/random.hpp"

namespace hotloop {

struct Repetition {
  std::vector<Slice> slices;
  bool is_disturbed = false;  // one of them stayed so, however often it was taken

  [[nodiscard]] double seconds() const;
  [[nodiscard]] Index calls() const;
  [[nodiscard]] double seconds_per_call() const;
  // The mean over all calls of each of the slices' figures.
  [[nodiscard]] std::map<std::string, double> figures() const;
};

// One contender, or one probe of a ceiling.
class Lane {
 public:
  virtual ~Lane() = default;

  // Starts its process without waiting, so that several can load at once.
  virtual void launch() = 0;
  // Does all that must come before its slices. False once it has failed.
  virtual bool get_ready() = 0;
  // Nothing once it has failed.
  virtual std::optional<Slice> take(SliceRequest request) = 0;
  // Tells its process to end, and waits for that. The next slice is a fresh one's.
  virtual void release() {}
  virtual void finish() {}

  bool is_companion = false;  // it only joins the others' turns, briefly
  std::vector<Repetition> repetitions;
};

// Of a repetition.
struct Length {
  double seconds = 0;
  Index calls = 0;  // if given, instead
};

// Adds a repetition to every lane, in slices by turns. The order is reversed for every other turn,
// which cancels a steady drift. With `random`, it is drawn anew for each two turns.
void take_turns(std::vector<Lane*> lanes, Length length, Random* random);

// Adds a repetition to one lane, while the rest of the group times its own. Null sits that out.
void take_long_turn(Lane* lane, Length length, Group& group);

}  // namespace hotloop
