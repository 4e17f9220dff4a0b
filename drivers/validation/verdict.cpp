#include "drivers/validation/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hotloop {
namespace {

// Null if there is none. A file's list of failures may have been cut, so the rows count too.
Json finding_in(const Json& results, const Json& failures, const Json& gap) {
  const auto wrong = [](const Json& message) {
    return Json{{"failure", "wrong_answer"}, {"message", message}};
  };
  if (!failures.empty()) {
    return wrong(fmt::format("{}: {}", failures[0].at("case").get<std::string>(),
                             failures[0].at("message").get<std::string>()));
  }
  const auto row = std::find_if(results.begin(), results.end(), is_wrong);
  if (row != results.end()) return wrong(row->at("worst_case"));
  if (!gap.is_null() || !results.empty()) return gap;
  return {{"failure", "cannot_run"}, {"message", "the file has no result of it"}};
}

}  // namespace

std::string row_key(const Json& row) {
  return to_text({row.at("kernel"), row.at("precision"), row.at("variant")}, -1);
}

// A ratio that is not finite has become null, and a check that has no ratio has no limit.
double share_of_limit(const Json& row) {
  const Json& ratio = row.at("error_ratio");
  const Json& limit = row.at("error_limit");
  if (ratio.is_null() || limit.is_null() || limit == 0) {
    return row.at("failures") == 0 ? 0 : HUGE_VAL;
  }
  return ratio.get<double>() / limit.get<double>();
}

bool is_wrong(const Json& row) { return row.at("failures") != 0 || share_of_limit(row) > 1; }

bool ValidationVerdict::add(const Json& ranks, const Json& results, const Json& failures,
                            const Json& gap) {
  for (const Json& row : results) add_to_totals(row, std::ssize(ranks));
  const Json finding = finding_in(results, failures, gap);
  if (finding.is_null()) return true;
  Json& list = finding.value("failure", "") == "wrong_answer" ? wrong_ranks : failed_ranks;
  for (const Json& rank : ranks) list.emplace_back(rank).update(finding);
  return false;
}

void ValidationVerdict::add_to_totals(const Json& row, std::int64_t ranks) {
  Json& total = totals_[row_key(row)];
  const bool is_new = total.is_null();
  const auto sum = [&](const char* count) {
    return (is_new ? 0 : total[count].get<std::int64_t>()) +
           ranks * row.at(count).get<std::int64_t>();
  };
  const std::int64_t runs = sum("runs");
  const std::int64_t failures = sum("failures");
  if (is_new || share_of_limit(row) > share_of_limit(total)) total = row;
  total["runs"] = runs;
  total["failures"] = failures;
  has_runs_ |= runs > 0;
}

Json ValidationVerdict::totals() const {
  Json rows = Json::array();
  for (const auto& [key, total] : totals_) rows.push_back(total);
  return rows;
}

}  // namespace hotloop
