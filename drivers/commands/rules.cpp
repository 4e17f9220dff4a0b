// The rules that Python needs as well. A compute node has no Python, so they live here, and Python
// runs `hotloop --rule NAME`. Standard input has the rule's settings and then its items, each as a
// line of JSON. Standard output gets one answer.
#include <iostream>
#include <map>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/rank_summary.hpp"
#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/scaling.hpp"
#include "drivers/check/host_list.hpp"
#include "drivers/check/judge.hpp"
#include "drivers/check/result.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/validation/verdict.hpp"

namespace hotloop {
namespace {

// One at a time, since parsed JSON takes many times the memory of its text.
bool read_line(Json& value) {
  std::string line;
  if (!std::getline(std::cin, line)) return false;
  value = Json::parse(line);
  return true;
}

// Gives each benchmark the rows that one `bench` would have. An item has the `benchmark`, the
// `rows` of its repetitions, and the `failure` that voids them or null.
Json join_rounds(Json& /*settings*/) {
  Json benchmarks = Json::array();
  Scaling scaling;
  for (Json item; read_line(item);) {
    Json& rows = item["rows"];
    if (const Json& failure = item["failure"]; !failure.is_null()) {
      void_rows(rows, failure);
      if (rows.empty()) rows.push_back(row_without_answer(item["benchmark"], failure));
    }
    for (Json& row : rows) row["family_index"] = benchmarks.size();
    aggregate(rows);
    add_rates(rows);
    if (!rows.empty()) scaling.annotate(rows);
    benchmarks.push_back(std::move(rows));
  }
  return benchmarks;
}

// The settings and items have RankSummary's arguments. Each benchmark gets the ranks' `rates` too.
Json summarize_ranks(Json& settings) {
  RankSummary summary(settings["ranks"], settings["obstacles"],
                      {settings.value("slow_threshold", kDefaultSlowThreshold)});
  std::vector<Json> rates;
  for (Json item; read_line(item);) {
    rates.emplace_back(summary.add(item["benchmark"], item["outcomes"]));
  }
  Json answer = summary.to_json();
  for (std::size_t i = 0; i < rates.size(); ++i) answer["benchmarks"][i]["rates"] = rates[i];
  return answer;
}

// Sets the hosts of separate checks beside each other. The answer has the grouped `findings`, and
// the `hosts` with theirs.
Json compare_hosts(Json& settings) {
  CheckResult result;
  for (Json item; read_line(item);) result.hosts.emplace_back(item.get<Host>()).require_whole();
  compare_fellows(result.hosts, settings["slow_threshold"]);
  Json hosts = Json::array();
  for (const Host& host : result.hosts) hosts.push_back(describe_host(host));
  return {{"findings", result.groups()}, {"hosts", std::move(hosts)}};
}

// Each item is a list of names.
Json list_hosts(Json& /*settings*/) {
  Json lists = Json::array();
  for (Json names; read_line(names);) lists.push_back(format_host_list(names));
  return lists;
}

// The items have the arguments of ValidationVerdict::add().
Json judge_validation(Json& /*settings*/) {
  ValidationVerdict verdict;
  for (Json item; read_line(item);) {
    verdict.add(item["ranks"], item["results"], item["failures"], item["gap"]);
  }
  Json totals = verdict.totals();
  for (Json& row : totals) {
    row.update({{"share_of_limit", share_of_limit(row)}, {"is_wrong", is_wrong(row)}});
  }
  return {{"passed", verdict.passed()},
          {"results", totals},
          {"wrong_ranks", verdict.wrong_ranks},
          {"failed_ranks", verdict.failed_ranks}};
}

// The settings have the Anonymizer's arguments, and the `kind` of the items: text, code or machine.
Json redact(Json& settings) {
  const Anonymizer anonymizer(settings["label"], settings["hosts"], settings["folders"]);
  Json values = Json::array();
  for (Json value; read_line(value); values.push_back(std::move(value))) {
    if (settings["kind"] == "machine") {
      anonymizer.clean_machine(value);
    } else {
      anonymizer.clean_strings(value,
                               settings["kind"] == "code" ? &Anonymizer::code : &Anonymizer::text);
    }
  }
  return values;
}

}  // namespace

int apply_rule(const std::string& name) {
  const std::map<std::string, Json (*)(Json&)> rules{{"join-rounds", join_rounds},
                                                     {"summarize-ranks", summarize_ranks},
                                                     {"judge-validation", judge_validation},
                                                     {"compare-hosts", compare_hosts},
                                                     {"list-hosts", list_hosts},
                                                     {"redact", redact}};
  std::ios::sync_with_stdio(false);
  Json settings;
  if (!rules.contains(name) || !read_line(settings)) {
    throw Refusal("--rule is for hotloop's own Python commands");
  }
  print_result(to_text(rules.at(name)(settings), -1));
  return kSuccess;
}

}  // namespace hotloop
