#include "drivers/mpi/cluster_validation.hpp"

#include <fmt/format.h>

#include "drivers/bench/results.hpp"
#include "drivers/mpi/findings.hpp"
#include "drivers/support/text.hpp"
#include "drivers/validation/validation.hpp"

namespace hotloop {
namespace {

// A result with one failed test, so that a CI server shows a rank that ran none.
Json as_failed_test(const Json& failure) {
  const Json test{{"kernel", "all"},  {"variant", "all"},      {"precision", "all"},
                  {"runs", 1},        {"failures", 1},         {"error_limit", 0},
                  {"error_ratio", 0}, {"worst_case", "start"}, {"case", "start"},
                  {"output", ""},     {"rerun", ""},           {"message", failure["message"]}};
  const Json tests = Json::array({test});
  return {{"results", tests}, {"failures", tests}, {"skipped", Json::array()}};
}

}  // namespace

Json abridge_validation(Json result) {
  constexpr int kKept = 3;
  std::map<std::string, int> counts;
  Json kept = Json::array();
  for (Json& failure : result["failures"]) {
    if (++counts[row_key(failure)] <= kKept) kept.push_back(std::move(failure));
  }
  result["failures"] = std::move(kept);
  return result;
}

void ClusterValidation::add(Json rank, Json result) {
  const Json name{{"rank", rank["rank"]}, {"host", rank["host"]}};
  const bool has_run = !result.contains("failure");
  Json gap = has_run ? Json() : result;
  if (has_run && !result["passed"]) {
    gap = {{"failure", "cannot_run"}, {"message", first_unchecked(result)}};
  }
  const bool has_passed = verdict_.add(Json::array({name}), result.value("results", Json()),
                                       result.value("failures", Json()), gap);
  rank.update({{"passed", has_passed},
               {"processor", has_run ? result["machine"]["processor"]["name"] : Json()},
               {"variants", has_run ? result["machine"]["variants"] : Json()}});
  ranks_.push_back(rank);
  junit_suites_ += validation_to_junit_suite(has_run ? result : as_failed_test(gap), who(name));
  if (!has_run) return;
  merge(result, who(name));
  for (auto& [list, lines] : lines_) {
    for (Json& row : result[list]) {
      row.update(name);
      row["binding"] = Json::array({rank["cpus"]});
      lines += (lines.empty() ? "" : ",") + json_line(row);
    }
  }
}

void ClusterValidation::merge(const Json& result, const std::string& who) {
  if (merged_.is_null()) {
    merged_ = result;
    merged_["failures"].clear();
  }
  add_missing(merged_["skipped"], result["skipped"]);
  for (Json failure : result["failures"]) {
    failure["case"] = who + ": " + failure["case"].get<std::string>();
    merged_["failures"].push_back(std::move(failure));
  }
  if (!result["passed"]) merged_ = abridge_validation(std::move(merged_));
}

std::string ClusterValidation::common_gap() const {
  const Json& failed = verdict_.failed_ranks;
  return failed.size() == ranks_.size() ? failed.front()["message"].get<std::string>() : "";
}

std::string ClusterValidation::to_json() const {
  Json head = merged_;
  head.update({{"passed", passed()},
               {"summary",
                {{"wrong_ranks", verdict_.wrong_ranks}, {"failed_ranks", verdict_.failed_ranks}}},
               {"ranks", ranks_}});
  std::string text = "{";
  for (const auto& member : head.items()) {
    if (!lines_.contains(member.key())) text += json_member(member.key(), member.value()) + ",";
  }
  return text + fmt::format("\n  \"failures\": [{}\n  ],\n  \"results\": [{}\n  ]\n}}\n",
                            lines_.at("failures"), lines_.at("results"));
}

std::string ClusterValidation::to_text() const {
  Json all = merged_;
  all["results"] = verdict_.totals();
  return validation_to_text(all) + describe_findings("WRONG", verdict_.wrong_ranks) +
         describe_findings("FAILED", verdict_.failed_ranks) +
         fmt::format("{} of {} passed.\n",
                     ranks_.size() - verdict_.wrong_ranks.size() - verdict_.failed_ranks.size(),
                     counted(ranks_.size(), "rank"));
}

std::string ClusterValidation::to_junit() const { return junit_document(junit_suites_); }

}  // namespace hotloop
