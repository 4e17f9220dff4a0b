#include "drivers/bench/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "drivers/machine/facts.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Cells = std::vector<std::string>;

// The benchmarks of one experiment, by variant.
struct Line {
  std::string kernel;
  std::string label;
  std::map<std::string, const Json*> rows;
};

std::vector<Line> group_by_experiment(const std::vector<Json>& summaries) {
  std::vector<Line> lines;
  for (const Json& row : summaries) {
    const std::string label = join(split(row["case"].get<std::string>(), '/'), " ");
    if (lines.empty() || row["kernel"] != Json(lines.back().kernel) ||
        lines.back().label != label) {
      lines.push_back({row["kernel"], label, {}});
    }
    lines.back().rows[row["variant"]] = &row;
  }
  return lines;
}

std::string percent(const Json& row, const char* key, int decimals) {
  const Json share = row.value(key, Json());
  if (!share.is_number() || std::isnan(share.get<double>())) return "-";
  return fmt::format("{:.{}f}%", 100 * share.get<double>(), decimals);
}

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

bool has_speedup(const Json& row) {
  return row.value("baseline_threads", row["threads"]) != row["threads"];
}

std::string threads_used(const Json& row) {
  std::string used = row["threads_used"].is_null() ? "-" : row["threads_used"].dump();
  const int cpus = row["cpus_granted"];
  if (cpus == row["threads"]) return used;
  return fmt::format("{}, on {} CPU{}", used, cpus, cpus == 1 ? "" : "s");
}

std::string details_table(const std::vector<Line>& lines, const Cells& variants,
                          bool with_scaling) {
  std::vector<Cells> table{
      {"Benchmark", "variant", "time", "spread", "GFLOP/s", "GB/s", "roofline", "threads used"}};
  const auto extend = [&](const Cells& cells) {
    table.back().insert(table.back().end(), cells.begin(), cells.end());
  };
  if (with_scaling) extend({"speed-up", "efficiency"});
  extend({"error/limit", "check"});
  for (const Line& line : lines) {
    for (const std::string& variant : variants) {
      if (!line.rows.contains(variant)) continue;
      const Json& row = *line.rows.at(variant);
      const std::string name = line.kernel + " " + line.label;
      if (is_error(row)) {
        table.push_back({name, variant, "ERROR: " + row["error_message"].get<std::string>()});
        continue;
      }
      table.push_back({name, variant, format_seconds(seconds_of(row)), percent(row, "spread", 1),
                       format_rate(row["gflop_per_second"]), format_rate(row["gbyte_per_second"]),
                       percent(row, "roofline_share", 0), threads_used(row)});
      if (with_scaling) {
        extend(has_speedup(row)
                   ? Cells{format_rate(row["speedup"]) + "x", percent(row, "efficiency", 0)}
                   : Cells{"-", "-"});
      }
      extend({fmt::format("{:.2g}/{:g}", row["error_ratio"].get<double>(),
                          row["error_limit"].get<double>()),
              row["subnormal_values"] == 0 ? "ok" : "ok, with subnormals"});
    }
  }
  return format_table(table, 2);
}

// How many times faster our widest variant is than the fastest of `others`.
std::string lead(const Line& line, const Cells& ours, const Cells& others) {
  const auto seconds = [&](const std::string& variant) {
    const bool timed = line.rows.contains(variant) && !is_error(*line.rows.at(variant));
    return timed ? seconds_of(*line.rows.at(variant)) : HUGE_VAL;
  };
  double fastest = HUGE_VAL;
  for (const std::string& other : others) fastest = std::min(fastest, seconds(other));
  const double widest = seconds(ours.back());
  return std::isinf(fastest) || std::isinf(widest) ? "-" : format_rate(fastest / widest) + "x";
}

std::string overview_table(const std::vector<Line>& lines, const Cells& variants, const Json& run) {
  Cells peers;
  for (const Json& peer : run["peers"]) peers.push_back(peer["name"]);
  Cells ours = run["machine"]["variants"];
  std::erase_if(ours, [&](const std::string& name) { return !is_among(name, variants); });
  const bool versus_reference = ours.size() > 1 && ours.front() == "reference";
  const bool versus_peers = !ours.empty() && !peers.empty();

  std::vector<Cells> table{{"GFLOP/s", ""}};
  table[0].insert(table[0].end(), variants.begin(), variants.end());
  if (versus_reference) table[0].push_back(ours.back() + "/reference");
  if (versus_peers) table[0].push_back(ours.back() + "/best peer");
  std::string previous_kernel;
  for (const Line& line : lines) {
    Cells cells{line.kernel == std::exchange(previous_kernel, line.kernel) ? "" : line.kernel,
                line.label};
    for (const std::string& variant : variants) {
      const auto found = line.rows.find(variant);
      if (found == line.rows.end()) {
        cells.emplace_back("-");
      } else {
        cells.push_back(
            is_error(*found->second) ? "ERROR" : format_rate((*found->second)["gflop_per_second"]));
      }
    }
    if (versus_reference) cells.push_back(lead(line, ours, {"reference"}));
    if (versus_peers) cells.push_back(lead(line, ours, peers));
    table.push_back(cells);
  }
  return format_table(table, 2);
}

std::string closing_lines(const Results& results, const Json& run) {
  std::string text = format_skipped(run["skipped"]);
  for (const Json& warning : run["machine"]["warnings"]) {
    text += "Warning: " + printable(warning.get<std::string>()) + ".\n";
  }
  if (!run["complete"]) text += "INCOMPLETE: not every benchmark has run.\n";
  const auto& all = results.summaries();
  const auto wrong = std::count_if(all.begin(), all.end(), is_error);
  return text +
         (wrong == 0
              ? fmt::format("Every answer was checked and right ({} of {}).\n", all.size(),
                            all.size())
              : fmt::format("FAILED: {} of {} benchmarks gave a wrong answer or broke down.\n",
                            wrong, all.size()));
}

}  // namespace

std::string format_rate(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : 1); }

std::string format_skipped(const Json& skipped) {
  std::string text;
  for (const Json& skip : skipped) {
    text += printable(fmt::format("Skipped {}: {}.", skip["what"].get<std::string>(),
                                  skip["reason"].get<std::string>())) +
            "\n";
  }
  return text;
}

std::string format_report(const Results& results) {
  const Json& run = results.context["hotloop"];
  std::string text = describe_machine(run["machine"]);
  for (const Json& peer : run["peers"]) {
    text += printable(fmt::format("Peer       {}: {} ({})", peer["name"].get<std::string>(),
                                  peer["version"].get<std::string>(),
                                  peer["code_path"].get<std::string>())) +
            "\n";
  }
  const std::vector<Line> lines = group_by_experiment(results.summaries());
  const Cells variants = run["variants"];
  const bool with_scaling =
      std::any_of(results.summaries().begin(), results.summaries().end(), has_speedup);
  return text + "\n" + ceilings_table(run["ceilings"]) +
         details_table(lines, variants, with_scaling) + "\n" +
         overview_table(lines, variants, run) + "\n" + closing_lines(results, run);
}

}  // namespace hotloop
