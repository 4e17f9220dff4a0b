#include "drivers/bench/repetitions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "drivers/bench/results.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// What is measured in each repetition, besides its times.
const std::vector<std::string> kMeasured{
    "clock_ghz",  "cycles",         "instructions",     "cache_misses",          "joules",
    "peak_share", "roofline_share", "transfer_seconds", "copy_gbyte_per_second", "copy_share"};

void erase_figures(Json& row) {
  for (const char* key : {"gflop_per_second", "gbyte_per_second", "spread", "baseline_threads",
                          "speedup", "efficiency", "disturbed"}) {
    row.erase(key);
  }
  for (const std::string& key : kMeasured) row.erase(key);
}

// Of two rows or more, by the aggregates' names.
std::map<std::string, double> statistics_of(const Json& rows, const std::string& key) {
  std::vector<double> values;
  for (const Json& row : rows) values.push_back(row.at(key));
  const long double mean = std::accumulate(values.begin(), values.end(), 0.0L) / values.size();
  long double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const auto deviation = static_cast<double>(std::sqrt(squares / (values.size() - 1)));
  return {{"mean", mean},
          {"median", median(values)},
          {"stddev", deviation},
          {"cv", mean > 0 ? deviation / static_cast<double>(mean) : 0}};
}

}  // namespace

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return std::midpoint(values.at((values.size() - 1) / 2), values.at(values.size() / 2));
}

void void_rows(Json& rows, const std::string& message) {
  std::erase_if(rows.get_ref<Json::array_t&>(),
                [](const Json& row) { return row["run_type"] == "aggregate"; });
  for (Json& row : rows) {
    erase_figures(row);
    row.update(
        {{"error_occurred", true}, {"error_message", message}, {"real_time", 0}, {"cpu_time", 0}});
  }
}

Json row_without_answer(Json benchmark, const std::string& message) {
  benchmark.update({{"run_name", benchmark["name"]},
                    {"run_type", "iteration"},
                    {"iterations", 0},
                    {"time_unit", "ns"}});
  Json rows = Json::array({benchmark});
  void_rows(rows, message);
  return rows[0];
}

void aggregate(Json& rows, std::vector<std::string> counters) {
  const std::size_t count = rows.size();
  for (std::size_t index = 0; index < count; ++index) {
    rows[index].update({{"repetitions", count}, {"repetition_index", index}});
  }
  if (count < 2 || is_error(rows[0])) return;
  Json shared = rows[0];
  erase_figures(shared);
  for (const char* key : {"round", "turns", "code_offset", "repetition_index"}) shared.erase(key);
  counters.insert(counters.end(), kMeasured.begin(), kMeasured.end());
  counters.insert(counters.end(), {"real_time", "cpu_time"});
  std::map<std::string, std::map<std::string, double>> statistics;
  for (const std::string& key : counters) {
    const auto has_it = [&](const Json& row) { return row.contains(key); };
    if (std::all_of(rows.begin(), rows.end(), has_it)) statistics[key] = statistics_of(rows, key);
  }
  const std::size_t disturbed = std::count_if(rows.begin(), rows.end(), is_disturbed);
  for (const std::string name : {"mean", "median", "stddev", "cv"}) {
    Json row = shared;
    row.update({{"name", shared["name"].get<std::string>() + "_" + name},
                {"run_type", "aggregate"},
                {"aggregate_name", name},
                {"aggregate_unit", name == "cv" ? "percentage" : "time"},
                {"iterations", count},
                {"disturbed", name == "median" ? 2 * disturbed >= count : disturbed > 0}});
    for (const auto& [key, values] : statistics) {
      const bool is_typical = name == "mean" || name == "median";
      if (is_typical || !is_among(key, kMeasured)) row[key] = values.at(name);
    }
    rows.push_back(std::move(row));
  }
}

void add_rates(Json& rows) {
  Json spread;  // one repetition has none
  for (Json& row : rows) {
    if (row.value("aggregate_name", "") == "cv") spread = row["real_time"];
  }
  for (Json& row : rows) {
    const std::string name = row.value("aggregate_name", "");
    if (is_error(row) || name == "stddev" || name == "cv") continue;
    row.update({{"gflop_per_second", row["flops"].get<double>() / seconds_of(row) / 1e9},
                {"gbyte_per_second", row["bytes"].get<double>() / seconds_of(row) / 1e9},
                {"spread", spread}});
  }
}

}  // namespace hotloop
