// What became of a plan's runs, and the result that they add up to.
#pragma once

#include <array>
#include <map>
#include <set>

#include "drivers/validation/plan.hpp"

namespace hotloop {

class Ledger {
 public:
  using Run = ValidationPlan::Run;

  // Of one kernel, precision and contender.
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

  Tally& tally_of(const Run& run);

  void record(const Run& run, const Measure& measure, const std::string& output = "");
  // With `is_required`, the validation cannot pass without this run.
  void skip(const Run& run, const std::string& reason, bool is_required = false);
  // A failure, unless the flags did not ask for the routine that the run needs.
  void record_lack(const Run& run);
  // A study's library does not have the run's kernel in its variant.
  void leave_out(const Run& run);

  // Refuses if nothing was checked.
  [[nodiscard]] Json result() const;

  // As the worker describes them.
  Json library;
  Json gpu;

 private:
  using Key = std::array<std::string, 3>;  // kernel, precision and contender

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
