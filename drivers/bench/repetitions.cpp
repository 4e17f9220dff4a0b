#include "drivers/bench/repetitions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "drivers/bench/results.hpp"

namespace hotloop {
namespace {

void erase_figures(Json& row) {
  for (const char* key : {"gflop_per_second", "gbyte_per_second", "spread", "baseline_threads",
                          "speedup", "efficiency"}) {
    row.erase(key);
  }
}

// Of two rows or more, by the aggregates' names.
std::map<std::string, double> statistics_of(const Json& rows, const char* key) {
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

void aggregate(Json& rows) {
  const std::size_t count = rows.size();
  for (std::size_t index = 0; index < count; ++index) {
    rows[index].update({{"repetitions", count}, {"repetition_index", index}});
  }
  if (count < 2 || is_error(rows[0])) return;
  const auto real = statistics_of(rows, "real_time");
  const auto cpu = statistics_of(rows, "cpu_time");
  Json shared = rows[0];
  erase_figures(shared);
  for (const char* key : {"round", "repetition_index"}) shared.erase(key);
  for (const std::string name : {"mean", "median", "stddev", "cv"}) {
    rows.push_back(shared);
    rows.back().update({{"name", shared["name"].get<std::string>() + "_" + name},
                        {"run_type", "aggregate"},
                        {"aggregate_name", name},
                        {"aggregate_unit", name == "cv" ? "percentage" : "time"},
                        {"iterations", count},
                        {"real_time", real.at(name)},
                        {"cpu_time", cpu.at(name)}});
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
