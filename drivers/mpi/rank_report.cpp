#include "drivers/mpi/rank_report.hpp"

#include <algorithm>

#include "drivers/bench/results.hpp"

namespace hotloop {
namespace {

Json row_without_answer(const Json& benchmark, const Json& failure) {
  Json row = benchmark;
  row.update({{"run_name", benchmark["name"]},
              {"run_type", "iteration"},
              {"error_occurred", true},
              {"error_message", failure["message"]},
              {"failure", failure["failure"]},
              {"iterations", 0},
              {"real_time", 0},
              {"cpu_time", 0},
              {"time_unit", "ns"},
              {"binding", Json::array()}});
  return row;
}

Json verdict_on(const Json& rows) {
  const Json& typical = typical_row(rows);
  if (is_error(typical)) {
    return {{"failure", typical["failure"]}, {"message", typical["error_message"]}};
  }
  double best = 0;
  for (const Json& row : rows) best = std::max(best, row.value("gflop_per_second", 0.0));
  return {{"gflop_per_second", typical["gflop_per_second"]},
          {"gbyte_per_second", typical["gbyte_per_second"]},
          {"best_gflop_per_second", best}};
}

}  // namespace

std::string encode_report(int rank, const std::string& host, const Json& benchmark, Json outcome,
                          bool aggregates_only) {
  Json& rows = outcome["rows"];
  if (outcome.contains("failure")) rows = Json::array({row_without_answer(benchmark, outcome)});
  for (Json& row : rows) {
    row.update({{"family_index", benchmark["family_index"]}, {"rank", rank}, {"host", host}});
    if (is_error(row)) row.emplace("failure", "wrong_answer");
  }
  std::string lines;
  const Json& typical = typical_row(rows);
  const bool only_median = aggregates_only && typical["run_type"] == "aggregate";
  for (const Json& row : rows) {
    if (&row != &typical && (only_median || row["run_type"] == "aggregate")) continue;
    lines += (lines.empty() ? "" : ",") + json_line(row);
  }
  Json verdict = verdict_on(rows);
  verdict["ceilings"] = outcome.value("ceilings", Json());
  return to_text(verdict, -1) + lines;
}

RankReport::RankReport(std::string_view encoded) : rows(encoded.substr(encoded.find('\n'))) {
  verdict = Json::parse(encoded.substr(0, encoded.size() - rows.size()));
}

}  // namespace hotloop
