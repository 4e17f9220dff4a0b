#include "drivers/mpi/summary.hpp"

#include <algorithm>
#include <numeric>

namespace hotloop {
namespace {

std::vector<double> sorted_rates(const std::vector<int>& ranks, const Summary::Verdicts& verdicts,
                                 const char* unit) {
  std::vector<double> rates;
  rates.reserve(ranks.size());
  for (const int rank : ranks) rates.push_back(verdicts.at(rank)[unit]);
  std::sort(rates.begin(), rates.end());
  return rates;
}

Json statistics(const std::vector<int>& ranks, const Summary::Verdicts& verdicts) {
  Json all{{"ranks", ranks.size()}};
  for (const char* unit : {"gflop_per_second", "gbyte_per_second"}) {
    const std::vector<double> rates = sorted_rates(ranks, verdicts, unit);
    all[unit] = nullptr;
    if (rates.empty()) continue;
    all[unit] = {{"total", std::accumulate(rates.begin(), rates.end(), 0.0)},
                 {"minimum", rates.front()},
                 {"median", std::midpoint(rates[(rates.size() - 1) / 2], rates[rates.size() / 2])},
                 {"maximum", rates.back()}};
  }
  return all;
}

std::vector<Json> values_of(const std::map<int, Json>& by_rank) {
  std::vector<Json> values;
  values.reserve(by_rank.size());
  for (const auto& [rank, value] : by_rank) values.push_back(value);
  return values;
}

Json failure_of(Json rank, const Json& verdict) {
  rank.update({{"failure", verdict["failure"]}, {"message", verdict["message"]}});
  return rank;
}

}  // namespace

Summary::Summary(const Roster& roster, double slow_threshold)
    : roster_(roster), slow_threshold_(slow_threshold) {
  // These count even if no other rank runs what they could not.
  for (const auto& [rank, obstacle] : roster.obstacles()) {
    tally(failed_, failure_of(roster.name(rank), obstacle))["benchmarks"] = 0;
  }
}

void Summary::add(const Json& benchmark, const Verdicts& verdicts) {
  std::vector<int> timed;
  std::map<int, std::vector<int>> timed_by_kind;
  Json wrong = Json::array();
  Json failed = Json::array();
  for (const auto& [rank, verdict] : verdicts) {
    if (verdict.contains("failure")) {
      const bool is_wrong = verdict["failure"] == "wrong_answer";
      const Json finding = failure_of(roster_.name(rank), verdict);
      (is_wrong ? wrong : failed).push_back(finding);
      tally(is_wrong ? wrong_ : failed_, finding);
    } else {
      timed.push_back(rank);
      timed_by_kind[roster_.kind_of(rank)].push_back(rank);
    }
  }
  Json kinds = Json::array();
  std::map<int, Json> slow;
  for (const auto& [kind, ranks] : timed_by_kind) {
    for (const int rank : ranks) was_compared_[rank] |= ranks.size() > 1;
    kinds.push_back({{"kind", kind}});
    kinds.back().update(statistics(ranks, verdicts));
    kinds.back()["typical_gflop_per_second"] = find_slow(ranks, verdicts, slow);
  }
  Json entry = benchmark;
  entry.update(statistics(timed, verdicts));
  entry.update({{"kinds", kinds},
                {"slow_ranks", values_of(slow)},
                {"wrong_ranks", wrong},
                {"failed_ranks", failed}});
  benchmarks_.push_back(std::move(entry));
}

double Summary::find_slow(const std::vector<int>& ranks, const Verdicts& verdicts,
                          std::map<int, Json>& slow) {
  // The upper median, so that one slow rank of two does not lower its own yardstick.
  const double typical = sorted_rates(ranks, verdicts, "gflop_per_second")[ranks.size() / 2];
  for (const int rank : ranks) {
    const Json& verdict = verdicts.at(rank);
    // Noise spoils some repetitions, and a slow node all of them.
    if (verdict["best_gflop_per_second"].get<double>() >= (1 - slow_threshold_) * typical) continue;
    const double relative = verdict["gflop_per_second"].get<double>() / typical;
    Json& finding = slow[rank] = roster_.name(rank);
    finding["relative_rate"] = relative;
    Json& lowest = tally(slow_, finding)["relative_rate"];
    lowest = std::min(lowest.get<double>(), relative);
  }
  return typical;
}

// Keeps a rank's first finding, and counts them all.
Json& Summary::tally(std::map<int, Json>& findings, const Json& finding) {
  Json& first = findings.try_emplace(finding["rank"], finding).first->second;
  first["benchmarks"] = first.value("benchmarks", 0) + 1;
  return first;
}

Json Summary::to_json() const {
  std::vector<Json> slow = values_of(slow_);
  std::stable_sort(slow.begin(), slow.end(), [](const Json& x, const Json& y) {
    return x["benchmarks"] != y["benchmarks"] ? x["benchmarks"] > y["benchmarks"]
                                              : x["relative_rate"] < y["relative_rate"];
  });
  Json uncompared = Json::array();
  for (const auto& [rank, was_compared] : was_compared_) {
    if (!was_compared) uncompared.push_back(roster_.name(rank));
  }
  return {{"passed", passed()},
          {"slow_threshold", slow_threshold_},
          {"slow_ranks", slow},
          {"uncompared_ranks", uncompared},
          {"wrong_ranks", values_of(wrong_)},
          {"failed_ranks", values_of(failed_)},
          {"benchmarks", benchmarks_}};
}

}  // namespace hotloop
