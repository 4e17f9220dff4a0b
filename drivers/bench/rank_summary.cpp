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
    std::vector<double> seconds = outcome.at("seconds");
    const double flops = outcome.at("flops");
    gflop = flops / median(seconds) / 1e9;
    gbyte = outcome.at("bytes").get<double>() / median(seconds) / 1e9;
    // Noise spoils some repetitions, and a slow node all; or, if it throttles, all the later ones.
    constexpr std::size_t kFewestLate = 3;
    const std::size_t late = std::min(std::max(seconds.size() / 2, kFewestLate), seconds.size());
    best_gflop =
        flops /
        *std::min_element(seconds.end() - static_cast<std::ptrdiff_t>(late), seconds.end()) / 1e9;
    std::ranges::sort(seconds, std::greater());
    steady_gflop = flops / seconds[seconds.size() / 4] / 1e9;
  }

  int rank;
  bool is_disturbed;
  double gflop = 0;  // per second, at the median time
  double gbyte = 0;
  double best_gflop = 0;
  double steady_gflop = 0;
};

RankSummary::RankSummary(const Json& ranks, const Json& obstacles, RankRules rules)
    : rules_(rules) {
  for (const Json& rank : ranks) {
    const int number = rank.at("rank");
    ranks_[number] = rank;
    if (rank.contains("unlike")) (unlike_[number] = name(number))["message"] = rank["unlike"];
  }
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

Json RankSummary::statistics(const std::vector<Rates>& ranks) const {
  // Each may have had the shared hardware thread to itself for its short slices.
  const bool adds_up = std::ranges::none_of(
      ranks, [&](const Rates& one) { return ranks_.at(one.rank).value("is_crowded", false); });
  const auto of = [&](double Rates::*unit) -> Json {
    const std::vector<double> rates = sorted(ranks, unit);
    if (rates.empty()) return nullptr;
    return {{"total", adds_up ? Json(std::accumulate(rates.begin(), rates.end(), 0.0)) : Json()},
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
  // A minority sets the standard only with what it reaches steadily.
  const double typical =
      std::max(sorted(alike, &Rates::gflop)[alike.size() / 2],
               typical_rate(sorted(alike, &Rates::steady_gflop), rules_.slow_threshold));
  figures["typical_gflop_per_second"] = typical;
  if (!any_judged) return figures;
  for (const Rates& one : alike) {
    was_compared_[one.rank] |= alike.size() > 1;
    if (one.best_gflop >= (1 - rules_.slow_threshold) * typical) continue;
    Json& finding = slow[one.rank] = name(one.rank);
    finding["relative_rate"] = one.gflop / typical;
    Json& lowest = tally(slow_, finding)["relative_rate"];
    lowest = std::min(lowest.get<double>(), one.gflop / typical);
  }
  return figures;
}

Json RankSummary::uncompared() const {
  Json ranks = Json::array();
  for (const auto& [rank, was_compared] : was_compared_) {
    if (!was_compared) ranks.push_back(name(rank));
  }
  return ranks;
}

bool RankSummary::may_be_slow() const {
  return !slow_.empty() || !disturbed_.empty() || !unlike_.empty() ||
         (ranks_.size() > 1 && !uncompared().empty());
}

Json RankSummary::to_json() const {
  std::vector<Json> slow = values_of(slow_);
  std::stable_sort(slow.begin(), slow.end(), [](const Json& x, const Json& y) {
    return x["benchmarks"] != y["benchmarks"] ? x["benchmarks"] > y["benchmarks"]
                                              : x["relative_rate"] < y["relative_rate"];
  });
  return {{"passed", passed()},
          {"fail_on_slow", rules_.fail_on_slow},
          {"slow_threshold", rules_.slow_threshold},
          {"slow_ranks", slow},
          {"disturbed_ranks", values_of(disturbed_)},
          {"unlike_ranks", values_of(unlike_)},
          {"uncompared_ranks", uncompared()},
          {"wrong_ranks", values_of(wrong_)},
          {"failed_ranks", values_of(failed_)},
          {"benchmarks", benchmarks_}};
}

}  // namespace hotloop
