// What became of a plan's steps, and the result that they add up to.
#pragma once

#include <array>
#include <map>
#include <set>

#include "drivers/validation/plan.hpp"

namespace hotloop {

class Ledger {
 public:
  using Step = ValidationPlan::Step;

  // Of one kernel, precision and subject.
  struct Tally {
    Index runs = 0;
    Index failures = 0;
    Index not_run = 0;
    Index deaths = 0;
    int threads_used = 0;
    Measure worst;
    std::string worst_case;
    std::map<std::string, Index> failures_by_family;
    std::set<std::string> named_cases_run;
  };

  Ledger(const ValidationRequest& request, const ValidationPlan& plan)
      : request_(request), plan_(plan), skipped_(plan.skipped) {}

  Tally& tally_of(const Step& step);

  void record(const Step& step, const Measure& measure, const std::string& output = "");
  // With `is_required`, the validation cannot pass without this step.
  void skip(const Step& step, const std::string& reason, bool is_required = false);
  // A failure, unless the flags did not ask for the routine that the step needs.
  void record_lack(const Step& step);
  // A study's library does not have the step's kernel in its variant.
  void leave_out(const Step& step);

  // Refuses if nothing was checked.
  [[nodiscard]] Json result() const;

  Json library;  // as the worker describes it

 private:
  using Key = std::array<std::string, 3>;  // kernel, precision and subject

  [[nodiscard]] std::string file_judged(const Key& key) const;
  [[nodiscard]] Json list_skips() const;

  const ValidationRequest& request_;
  const ValidationPlan& plan_;
  std::vector<Skip> skipped_;
  Json failures_ = Json::array();
  std::map<Key, Tally> tallies_;
  std::map<std::tuple<std::string, std::string, bool>, Index> skips_;  // by skip()'s arguments
  std::set<std::string> lacks_reported_;
};

}  // namespace hotloop
