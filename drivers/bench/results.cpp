#include "drivers/bench/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "drivers/support/text.hpp"

namespace hotloop {

bool is_error(const Json& row) { return row.value("error_occurred", false); }

bool is_disturbed(const Json& row) { return row.value("disturbed", false); }

double seconds_in(const std::string& time_unit) {
  static const std::map<std::string, double> kUnits{
      {"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  return kUnits.at(time_unit);
}

double seconds_of(const Json& row) {
  return row["real_time"].get<double>() * seconds_in(row["time_unit"]);
}

const Json& typical_row(const Json& rows) {
  const auto median = std::find_if(rows.begin(), rows.end(), [](const Json& row) {
    return row.value("aggregate_name", "") == "median";
  });
  return median != rows.end() ? *median : rows.front();
}

std::string json_line(const Json& row) { return "\n    " + to_text(row, -1); }

std::string json_member(const std::string& key, const Json& value) {
  return fmt::format("\n  \"{}\": {}", key, join(split(to_text(value), '\n'), "\n  "));
}

const std::vector<std::string>& csv_columns() {
  static const std::vector<std::string> columns{"name",
                                                "iterations",
                                                "real_time",
                                                "cpu_time",
                                                "time_unit",
                                                "error_occurred",
                                                "error_message",
                                                "gflop_per_second",
                                                "gbyte_per_second",
                                                "spread",
                                                "roofline_share",
                                                "error_ratio",
                                                "threads_used",
                                                "speedup",
                                                "efficiency",
                                                "disturbed",
                                                "clock_ghz",
                                                "cycles",
                                                "lead",
                                                "lead_low",
                                                "lead_high",
                                                "transfer_seconds",
                                                "copy_share"};
  return columns;
}

std::string csv_line(const Json& row, const std::vector<std::string>& columns) {
  std::vector<std::string> cells;
  for (const std::string& column : columns) {
    const Json value = row.value(column, Json());
    if (!value.is_string()) {
      const std::string number = to_text(value);
      cells.push_back(number == "null" ? "" : number);
      continue;
    }
    const std::string text = printable(value.get<std::string>());
    const bool looks_like_formula = text.find_first_of("=+-@") == 0;
    cells.push_back(
        fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", join(split(text, '"'), "\"\"")));
  }
  return join(cells, ",") + "\n";
}

void Results::add(Json rows) {
  const bool has_aggregates = typical_row(rows)["run_type"] == "aggregate";
  for (Json& row : rows) {
    row["family_index"] = summaries_.size();
    if (aggregates_only_ && has_aggregates && row["run_type"] != "aggregate") continue;
    row_lines_ += (row_lines_.empty() ? "" : ",") + json_line(row);
  }
  summaries_.push_back(typical_row(rows));
}

std::string Results::to_json() const {
  return fmt::format("{{{},\n  \"benchmarks\": [{}\n  ]\n}}\n", json_member("context", context),
                     row_lines_);
}

std::string Results::to_csv() const {
  std::string text = join(csv_columns(), ",") + "\n";
  for (const Json& row : Json::parse("[" + row_lines_ + "]")) text += csv_line(row, csv_columns());
  return text;
}

bool Results::any_error() const {
  return std::any_of(summaries_.begin(), summaries_.end(), is_error);
}

}  // namespace hotloop
