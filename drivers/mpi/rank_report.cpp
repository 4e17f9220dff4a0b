#include "drivers/mpi/rank_report.hpp"

#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/results.hpp"

namespace hotloop {
namespace {

Json outcome_of(const Json& rows) {
  const Json& first = rows.front();
  if (is_error(first)) return {{"failure", first["failure"]}, {"message", first["error_message"]}};
  Json seconds;
  for (const Json& row : rows) {
    if (row["run_type"] != "aggregate") seconds.push_back(seconds_of(row));
  }
  return {{"flops", first["flops"]},
          {"bytes", first["bytes"]},
          {"seconds", seconds},
          {"disturbed", is_disturbed(typical_row(rows))}};
}

}  // namespace

std::string encode_report(int rank, const std::string& host, const Json& benchmark, Json answer,
                          bool aggregates_only) {
  Json rows = std::move(answer["rows"]);
  if (answer.contains("failure")) {
    rows = Json::array({row_without_answer(benchmark, answer["message"])});
    rows[0].update({{"failure", answer["failure"]}, {"binding", Json::array()}});
  }
  for (Json& row : rows) {
    row.update({{"family_index", benchmark["family_index"]}, {"rank", rank}, {"host", host}});
  }
  std::string lines;
  const Json& typical = typical_row(rows);
  const bool only_median = aggregates_only && typical["run_type"] == "aggregate";
  for (const Json& row : rows) {
    if (&row != &typical && (only_median || row["run_type"] == "aggregate")) continue;
    lines += (lines.empty() ? "" : ",") + json_line(row);
  }
  Json outcome = outcome_of(rows);
  outcome.update({{"rank", rank}, {"ceilings", answer.value("ceilings", Json())}});
  return to_text(outcome, -1) + lines;
}

}  // namespace hotloop
