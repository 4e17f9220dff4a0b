#include "drivers/bench/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "drivers/bench/wording.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Cells = std::vector<std::string>;

std::string ceilings_table(const Json& all) {
  if (all.empty()) return "";
  std::vector<Cells> table{{"Ceilings"}};
  for (const Json& team : all) {
    Cells cells{fmt::format("threads:{} {}", team["threads"].get<int>(),
                            team["placement"].get<std::string>())};
    Cells header{"Ceilings"};
    for (const auto& peak : team["peak_gflop_per_second"].items()) {
      header.push_back(peak.key() + " f32, f64");
      cells.push_back(format_rate(peak.value()["f32"]) + ", " + format_rate(peak.value()["f64"]));
    }
    for (const Json& level : team["bandwidth"]) {
      header.push_back(level["level"]);
      cells.push_back(format_rate(std::max(level["read_gbyte_per_second"].get<double>(),
                                           level["update_gbyte_per_second"].get<double>())));
    }
    table.front() = header;
    table.push_back(cells);
  }
  return format_table(table, 1) + "(peaks in GFLOP/s, bandwidths in GB/s)\n\n";
}

std::string threads_used(const Json& row) {
  std::string used = row["threads_used"].dump();
  const int cpus = row["cpus_granted"];
  return cpus == row["threads"] ? used : fmt::format("{}, on {}", used, counted(cpus, "CPU"));
}

std::string error_of(const Json& row) {
  return fmt::format("{:.2g}/{:g}{}", row["error_ratio"].get<double>(),
                     row["error_limit"].get<double>(),
                     row["subnormal_values"] == 0 ? "" : ", with subnormals");
}

Column number_column(const std::string& title, const char* key) {
  return {title, [=](const Json& row) {
            return row.contains(key) ? fmt::format("{:.3g}", row[key].get<double>()) : "";
          }};
}

std::string details_table(const std::vector<const Json*>& rows) {
  const Column traffic{"GB/s",
                       [](const Json& row) { return format_rate(row["gbyte_per_second"]); }};
  return format_rows(
      rows,
      {name_column(), variant_column(), time_column(), percent_column("spread", "spread", 1),
       rate_column(), traffic, share_column(), copy_column(), transfer_column(),
       number_column("GHz", "clock_ghz"), number_column("cycles", "cycles"),
       number_column("instructions", "instructions"), number_column("cache misses", "cache_misses"),
       number_column("joules", "joules"), Column{"threads used", threads_used},
       Column{"error/limit", error_of}},
      false);
}

// Of the rows that have any.
std::string speedups_table(std::vector<const Json*> rows) {
  std::erase_if(rows, [](const Json* row) {
    return !row->contains("over_reference") && !row->contains("over_fewer_threads") &&
           !row->contains("lead");
  });
  if (rows.empty()) return "";
  return format_rows(rows,
                     {name_column(), variant_column(), rate_column(), over_reference_column(),
                      scaling_column(), efficiency_column(), lead_column(), rival_column()},
                     false) +
         "\n";
}

std::string overview_table(const std::vector<const Json*>& rows, const Cells& variants) {
  std::vector<Cells> table{{"GFLOP/s"}};
  table[0].insert(table[0].end(), variants.begin(), variants.end());
  for (const Json* row : rows) {
    if (table.back()[0] != experiment_of(*row)) {
      table.emplace_back(table[0].size(), "-")[0] = experiment_of(*row);
    }
    const auto place = std::ranges::find(variants, (*row)["variant"].get<std::string>());
    table.back().at(place - variants.begin() + 1) = is_error(*row) ? "ERROR"
                                                    : is_disturbed(*row)
                                                        ? "disturbed"
                                                        : format_rate((*row)["gflop_per_second"]);
  }
  return format_table(table, 1);
}

}  // namespace

std::string format_report(const Results& results) {
  const Json& run = results.context["hotloop"];
  std::string text = format_conclusion(results) + "\n" + describe_machine(run["machine"]);
  for (const Json& peer : run["peers"]) {
    text += printable(fmt::format("Peer       {}: {} ({})", peer["name"].get<std::string>(),
                                  peer["version"].get<std::string>(),
                                  peer["code_path"].get<std::string>())) +
            "\n";
  }
  std::vector<const Json*> rows;
  for (const Json& row : results.summaries()) rows.push_back(&row);
  text += "\n" + ceilings_table(run["ceilings"]) + details_table(rows) + "\n" +
          speedups_table(rows) + overview_table(rows, run["variants"]) + "\n";
  for (const std::string& note : notes_on_run(run)) text += printable(note) + "\n";
  return text;
}

}  // namespace hotloop
