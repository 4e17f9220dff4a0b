// The checks that every call of a kernel gets, whatever it computes.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "validate/contender.hpp"
#include "validate/layout.hpp"
#include "validate/measure.hpp"

namespace hotloop {

// What is being validated, already activated, and the hooks of whoever watches it.
struct WatchedContender {
  const Contender& contender;
  // Gets the call that is about to be made, in words, and how many flops it needs.
  std::function<void(const std::string& call, double flops)> before = [](auto&&...) {};
  std::function<Measure(const std::string& routine, Index status)> after = [](auto&&...) {
    return Measure{};
  };
};

// The settings that belong to a library's caller.
struct CallersSettings {
  CallersSettings();
  // Also puts them back, so that one fault does not spoil the judge or later cases.
  [[nodiscard]] Measure still_hold() const;

  unsigned floating_point;
  int threads;
  int dynamic;
  int active_levels;
};

// The measures of outputs that were judged before, by their name and digest. Extended precision is
// slow, and most outputs recur, in other layouts and on other thread counts.
using Verdicts = std::map<std::pair<std::string, std::size_t>, Measure>;

// One contender's calls in one case. Keeps their worst measure, with the call that gave it.
class Examination {
 public:
  struct Call {
    const char* precision;
    const char* routine;  // as in hotloop.h
    std::string arguments;
    Layout layout;
    double flops = 0;
  };

  Examination(const WatchedContender& watched, Verdicts& verdicts)
      : watched_(watched), verdicts_(verdicts) {}

  template <Real T>
  [[nodiscard]] const Routines<T>& routines() const {
    return watched_.contender.routines<T>();
  }
  [[nodiscard]] const Contender& contender() const { return watched_.contender; }

  // `invoke` must return `status`. Without one, it may return anything but an error.
  void call(const Call& call, std::optional<Index> status, const std::function<Index()>& invoke);

  void check(Measure measure);

  // Judges the output called `name`. Our own variants must give it the same bits every time.
  void judge(const std::string& name, std::size_t digest, const std::function<Measure()>& measure);

  [[nodiscard]] bool passed() const { return worst_.passed(); }
  [[nodiscard]] const Measure& worst() const { return worst_; }

 private:
  const WatchedContender& watched_;
  Verdicts& verdicts_;
  std::map<std::string, std::size_t> first_digests_;
  std::string last_call_;
  Measure worst_;
};

// Throws Unavailable if a peer lacks it.
template <class Routine>
Routine offered(Routine routine) {
  if (!routine) throw Unavailable(Unavailable::no_routine, "the library lacks the routine");
  return routine;
}

}  // namespace hotloop
