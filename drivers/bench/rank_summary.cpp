#include "drivers/bench/rank_summary.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "drivers/bench/repetitions.hpp"

namespace hotloop {
namespace {

std::vector<Json> values_of(const std::map<int, Json>& by_rank) {
  std::vector<Json> values;
  values.reserve(by_rank.size());
  for (const auto& [rank, value] : by_rank) values.push_back(value);
  return values;
}

// Keeps a rank's first finding, and counts them all.
Json& tally(std::map<int, Json>& findings, const Json& finding) {
  Json& first = findings.try_emplace(finding["rank"], finding).first->second;
  first["benchmarks"] = first.value("benchmarks", 0) + 1;
  return first;
}

template <class Item>
std::vector<double> sorted(const std::vector<Item>& items, double Item::*member) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(item.*member);
  std::sort(values.begin(), values.end());
  return values;
}

}  // namespace

struct RankSummary::Rates {
  explicit Rates(const Json& outcome)
      : rank(outcome.at("rank")), is_disturbed(outcome.value("disturbed", false)) {
    const std::vector<double> seconds = outcome.at("seconds");
    const double flops = outcome.at("flops");
    gflop = flops / median(seconds) / 1e9;
    gbyte = outcome.at("bytes").get<double>() / median(seconds) / 1e9;
    best_gflop = flops / *std::min_element(seconds.begin(), seconds.end()) / 1e9;
  }

  int rank;
  bool is_disturbed;
  double gflop = 0;  // per second, at the median time
  double gbyte = 0;
  double best_gflop = 0;
};

RankSummary::RankSummary(const Json& ranks, const Json& obstacles, double slow_threshold)
    : slow_threshold_(slow_threshold) {
  for (const Json& rank : ranks) ranks_[rank.at("rank")] = rank;
  // These count even if no other rank runs what they could not.
  for (const Json& obstacle : obstacles) tally(failed_, failure_of(obstacle))["benchmarks"] = 0;
}

Json RankSummary::name(int rank) const {
  return {{"rank", rank}, {"host", ranks_.at(rank).at("host")}};
}

Json RankSummary::failure_of(const Json& outcome) const {
  Json finding = name(outcome.at("rank"));
  for (const char* key : {"failure", "message"}) finding[key] = outcome.at(key);
  return finding;
}

std::map<int, double> RankSummary::add(Json benchmark, const Json& outcomes) {
  std::vector<Rates> timed;
  Json wrong = Json::array();
  Json failed = Json::array();
  for (const Json& outcome : outcomes) {
    if (outcome.contains("failure")) {
      const bool is_wrong = outcome["failure"] == "wrong_answer";
      tally(is_wrong ? wrong_ : failed_,
            (is_wrong ? wrong : failed).emplace_back(failure_of(outcome)));
    } else {
      timed.emplace_back(outcome);
    }
  }
  std::map<int, double> rates;
  std::map<int, std::vector<Rates>> by_kind;
  Json disturbed = Json::array();
  for (const Rates& one : timed) {
    rates[one.rank] = one.gflop;
    if (one.is_disturbed) {
      Json finding = name(one.rank);
      finding["message"] = "other work took its CPUs, so its rate is not judged";
      tally(disturbed_, disturbed.emplace_back(finding));
    }
    by_kind[ranks_.at(one.rank).at("kind")].push_back(one);
  }
  Json kinds = Json::array();
  std::map<int, Json> slow;
  for (const auto& [kind, alike] : by_kind) {
    kinds.push_back({{"kind", kind}});
    kinds.back().update(compare(alike, slow));
  }
  benchmark.update(statistics(timed));
  benchmark.update({{"kinds", kinds},
                    {"slow_ranks", values_of(slow)},
                    {"disturbed_ranks", disturbed},
                    {"wrong_ranks", wrong},
                    {"failed_ranks", failed}});
  benchmarks_.push_back(std::move(benchmark));
  return rates;
}

Json RankSummary::statistics(const std::vector<Rates>& ranks) {
  const auto of = [&](double Rates::*unit) -> Json {
    const std::vector<double> rates = sorted(ranks, unit);
    if (rates.empty()) return nullptr;
    return {{"total", std::accumulate(rates.begin(), rates.end(), 0.0)},
            {"minimum", rates.front()},
            {"median", median(rates)},
            {"maximum", rates.back()}};
  };
  return {{"ranks", ranks.size()},
          {"gflop_per_second", of(&Rates::gflop)},
          {"gbyte_per_second", of(&Rates::gbyte)}};
}

Json RankSummary::compare(std::vector<Rates> alike, std::map<int, Json>& slow) {
  Json figures = statistics(alike);
  const auto is_judged = [](const Rates& one) { return !one.is_disturbed; };
  const bool any_judged = std::ranges::any_of(alike, is_judged);
  if (any_judged) std::erase_if(alike, std::not_fn(is_judged));
  // The upper median, so that one slow rank of two does not lower its own yardstick.
  const double typical = sorted(alike, &Rates::gflop)[alike.size() / 2];
  figures["typical_gflop_per_second"] = typical;
  if (!any_judged) return figures;
  for (const Rates& one : alike) {
    was_compared_[one.rank] |= alike.size() > 1;
    // Noise spoils some repetitions, and a slow node all of them.
    if (one.best_gflop >= (1 - slow_threshold_) * typical) continue;
    Json& finding = slow[one.rank] = name(one.rank);
    finding["relative_rate"] = one.gflop / typical;
    Json& lowest = tally(slow_, finding)["relative_rate"];
    lowest = std::min(lowest.get<double>(), one.gflop / typical);
  }
  return figures;
}

Json RankSummary::to_json() const {
  std::vector<Json> slow = values_of(slow_);
  std::stable_sort(slow.begin(), slow.end(), [](const Json& x, const Json& y) {
    return x["benchmarks"] != y["benchmarks"] ? x["benchmarks"] > y["benchmarks"]
                                              : x["relative_rate"] < y["relative_rate"];
  });
  Json uncompared = Json::array();
  for (const auto& [rank, was_compared] : was_compared_) {
    if (!was_compared) uncompared.push_back(name(rank));
  }
  return {{"passed", passed()},
          {"slow_threshold", slow_threshold_},
          {"slow_ranks", slow},
          {"disturbed_ranks", values_of(disturbed_)},
          {"uncompared_ranks", uncompared},
          {"wrong_ranks", values_of(wrong_)},
          {"failed_ranks", values_of(failed_)},
          {"benchmarks", benchmarks_}};
}

}  // namespace hotloop
