#include "drivers/bench/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "drivers/support/text.hpp"

namespace hotloop {

bool is_error(const Json& row) { return row.value("error_occurred", false); }

double seconds_of(const Json& row) {
  static const std::map<std::string, double> kUnits{
      {"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  return row["real_time"].get<double>() * kUnits.at(row["time_unit"]);
}

void Results::add(Json rows) {
  const auto median = std::find_if(rows.begin(), rows.end(), [](const Json& row) {
    return row.value("aggregate_name", "") == "median";
  });
  const bool has_aggregates = median != rows.end();
  for (Json& row : rows) {
    row["family_index"] = summaries_.size();
    if (aggregates_only_ && has_aggregates && row["run_type"] != "aggregate") continue;
    row_lines_ += (row_lines_.empty() ? "\n    " : ",\n    ") + to_text(row, -1);
  }
  summaries_.push_back(has_aggregates ? *median : rows.front());
}

std::string Results::to_json() const {
  return fmt::format("{{\n  \"context\": {},\n  \"benchmarks\": [{}\n  ]\n}}\n",
                     join(split(to_text(context), '\n'), "\n  "), row_lines_);
}

// No cell can be taken for a formula: names begin with a kernel's, and messages are our own.
std::string Results::to_csv() const {
  const std::vector<std::string> columns{
      "name",           "iterations",    "real_time",        "cpu_time",         "time_unit",
      "error_occurred", "error_message", "gflop_per_second", "gbyte_per_second", "spread",
      "roofline_share", "error_ratio",   "threads_used"};
  std::string text = join(columns, ",") + "\n";
  for (const Json& row : Json::parse("[" + row_lines_ + "]")) {
    std::vector<std::string> cells;
    for (const std::string& column : columns) {
      const Json value = row.value(column, Json());
      cells.push_back(value.is_null() ? "" : to_text(value));
    }
    text += join(cells, ",") + "\n";
  }
  return text;
}

bool Results::any_error() const {
  return std::any_of(summaries_.begin(), summaries_.end(), is_error);
}

}  // namespace hotloop
