#include "drivers/mpi/cluster_validation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "drivers/bench/results.hpp"
#include "drivers/mpi/findings.hpp"
#include "drivers/validation/validation.hpp"

namespace hotloop {
namespace {

std::string row_key(const Json& row) {
  return to_text({row["kernel"], row["precision"], row["variant"]}, -1);
}

// A ratio that is not finite has become null.
double share_of_limit(const Json& row) {
  if (row["error_ratio"].is_null() || row["error_limit"] == 0) return HUGE_VAL;
  return row["error_ratio"].get<double>() / row["error_limit"].get<double>();
}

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
  rank.update({{"passed", has_run && result["passed"]},
               {"processor", has_run ? result["machine"]["processor"]["name"] : Json()},
               {"variants", has_run ? result["machine"]["variants"] : Json()}});
  ranks_.push_back(rank);
  junit_suites_ += validation_to_junit_suite(has_run ? result : as_failed_test(result), who(name));
  if (!has_run) {
    failed_.push_back(name);
    failed_.back().update(result);
    return;
  }
  if (!result["failures"].empty()) {
    const Json& first = result["failures"][0];
    wrong_.push_back(name);
    wrong_.back().update({{"failure", "wrong_answer"},
                          {"message", fmt::format("{}: {}", first["case"].get<std::string>(),
                                                  first["message"].get<std::string>())}});
  } else if (!result["passed"]) {
    failed_.push_back(name);
    failed_.back().update({{"failure", "cannot_run"}, {"message", first_unchecked(result)}});
  }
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
  for (const Json& row : result["results"]) {
    const auto [found, is_new] = totals_.try_emplace(row_key(row), row);
    if (is_new) continue;
    Json& total = found->second;
    for (const char* count : {"runs", "failures"}) {
      total[count] = total[count].get<std::int64_t>() + row[count].get<std::int64_t>();
    }
    if (share_of_limit(row) <= share_of_limit(total)) continue;
    for (const char* key : {"error_ratio", "error_limit", "worst_case"}) total[key] = row[key];
  }
}

std::string ClusterValidation::common_gap() const {
  return failed_.size() == ranks_.size() ? failed_.front()["message"].get<std::string>() : "";
}

std::string ClusterValidation::to_json() const {
  Json head = merged_;
  head.update({{"passed", passed()},
               {"summary", {{"wrong_ranks", wrong_}, {"failed_ranks", failed_}}},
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
  all["results"].clear();
  for (const auto& [key, total] : totals_) all["results"].push_back(total);
  return validation_to_text(all) + describe_findings("WRONG", wrong_) +
         describe_findings("FAILED", failed_) +
         fmt::format("{} of {} passed.\n", ranks_.size() - wrong_.size() - failed_.size(),
                     counted(ranks_.size(), "rank"));
}

std::string ClusterValidation::to_junit() const { return junit_document(junit_suites_); }

}  // namespace hotloop
