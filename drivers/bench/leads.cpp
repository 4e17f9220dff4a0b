#include "drivers/bench/leads.hpp"

#include <cmath>
#include <numbers>

#include "drivers/bench/results.hpp"
#include "drivers/peers/gpu.hpp"

namespace hotloop {
namespace {

// The chance that Student's t lies within the tangent of `angle` times the root of `freedom`. For a
// whole number of degrees, the integral is this finite series.
double chance_within(double angle, int freedom) {
  const bool is_odd = freedom % 2 == 1;
  double sum = 0;
  double term = is_odd ? std::cos(angle) : 1;
  for (int power = is_odd ? 1 : 0; power <= freedom - 2; power += 2) {
    sum += term;
    term *= std::pow(std::cos(angle), 2) * (power + 1) / (power + 2);
  }
  return is_odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

double t_for_95_percent(int freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (chance_within(middle, freedom) < 0.95 ? low : high) = middle;
  }
  return std::tan(low) * std::sqrt(freedom);
}

bool feeds_verdicts(const Standing& one) {
  const Json& typical = typical_row(*one.rows);
  return !is_error(typical) && !is_disturbed(typical);
}

// A repetition of each is one round: the same turns, in processes that were fresh for it.
void add_speedup(const Standing& own, const Standing* other, const std::string& key) {
  if (other == nullptr || other == &own || !feeds_verdicts(*other)) return;
  std::vector<double> ratios;
  for (std::size_t i = 0; i < own.rows->size() && (*own.rows)[i]["run_type"] != "aggregate"; ++i) {
    const Json& ours = (*own.rows)[i];
    const Json& theirs = (*other->rows)[i];
    if (is_disturbed(ours) || is_disturbed(theirs)) continue;
    ratios.push_back(seconds_of(theirs) / seconds_of(ours));
  }
  if (ratios.empty()) return;
  const Ratio ratio = mean_ratio(ratios);
  Json& row = const_cast<Json&>(typical_row(*own.rows));
  row[key] = ratio.estimate;
  row[key + "_low"] = ratio.low ? Json(*ratio.low) : Json();
  row[key + "_high"] = ratio.high ? Json(*ratio.high) : Json();
  if (key == "lead") row["rival"] = typical_row(*other->rows)["run_name"];
}

template <class Condition>
const Standing* first_of(const std::vector<Standing>& match, const Condition& holds) {
  const auto found = std::ranges::find_if(match, holds);
  return found == match.end() ? nullptr : &*found;
}

// A user would give a peer fewer threads where that is faster. Null if any is disturbed, since that
// one might have been the fastest.
const Standing* fastest_peer(const std::vector<Standing>& match, const Standing& ours) {
  const Standing* fastest = nullptr;
  for (const Standing& one : match) {
    const Json& row = typical_row(*one.rows);
    if (!one.contender->is_peer || one.contender->is_on_gpu != ours.contender->is_on_gpu ||
        one.experiment->threads > ours.experiment->threads ||
        one.experiment->placement != ours.experiment->placement || is_error(row)) {
      continue;
    }
    if (is_disturbed(row)) return nullptr;
    if (fastest == nullptr || seconds_of(row) < seconds_of(typical_row(*fastest->rows))) {
      fastest = &one;
    }
  }
  return fastest;
}

}  // namespace

Ratio mean_ratio(const std::vector<double>& ratios) {
  const int count = static_cast<int>(ratios.size());
  double mean = 0;
  for (const double ratio : ratios) mean += std::log(ratio) / count;
  if (count < 2) return {std::exp(mean)};
  double squares = 0;
  for (const double ratio : ratios) squares += std::pow(std::log(ratio) - mean, 2);
  const double margin = t_for_95_percent(count - 1) * std::sqrt(squares / (count - 1) / count);
  return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin)};
}

void add_leads(const std::vector<Standing>& match) {
  for (const Standing& own : match) {
    if (!feeds_verdicts(own)) continue;
    const auto is_reference = [&](const Standing& one) {
      return one.experiment == own.experiment &&
             one.contender->name == (own.contender->is_on_gpu ? kCudaReference : "reference");
    };
    const auto is_in_series = [&](const Standing& one) {
      return one.contender == own.contender &&
             one.experiment->placement == own.experiment->placement && feeds_verdicts(one);
    };
    add_speedup(own, first_of(match, is_reference), "over_reference");
    add_speedup(own, first_of(match, is_in_series), "over_fewer_threads");
    if (!own.contender->is_peer) add_speedup(own, fastest_peer(match, own), "lead");
  }
}

}  // namespace hotloop
