#include "drivers/bench/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

std::string text_of(const Json& row, const char* key) { return row.at(key); }

std::string instead_of_figures(const Json& row, bool is_brief) {
  // The brief output has the message below the table.
  if (is_error(row)) return is_brief ? "FAILED" : "ERROR: " + text_of(row, "error_message");
  if (!is_disturbed(row)) return "";
  return fmt::format("disturbed by other work, at {} GFLOP/s",
                     format_rate(row["gflop_per_second"]));
}

}  // namespace

std::string format_rate(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : 1); }

std::string format_ratio(const Json& row, const std::string& key) {
  if (!row.contains(key)) return "";
  const double ratio = row[key];
  if (row[key + "_high"].is_null()) return format_rate(ratio) + "x";
  const double percent = 100 * (row[key + "_high"].get<double>() / ratio - 1);
  return fmt::format("{}x +-{:.{}f}%", format_rate(ratio), percent, percent < 9.95 ? 1 : 0);
}

std::string experiment_of(const Json& row) {
  return text_of(row, "kernel") + " " + join(split(text_of(row, "case"), '/'), " ");
}

std::string name_of(const Json& row) {
  return join({row["kernel"], row["variant"], row["case"]}, "/");
}

std::string rival_of(const Json& row) {
  if (!row.contains("rival")) return "";
  const std::vector<std::string> parts = split(text_of(row, "rival"), '/');
  const std::string threads = split(parts.at(4), ':').back();
  return threads == row["threads"].dump() ? parts[1] : parts[1] + " on " + threads;
}

Column name_column() { return {"Benchmark", experiment_of}; }

Column variant_column() {
  return {"variant", [](const Json& row) { return text_of(row, "variant"); }};
}

Column time_column() {
  return {"time", [](const Json& row) { return format_seconds(seconds_of(row)); }};
}

Column rate_column() {
  return {"GFLOP/s", [](const Json& row) { return format_rate(row["gflop_per_second"]); }};
}

Column percent_column(const std::string& title, const char* key, int decimals) {
  return {title, [=](const Json& row) {
            const Json share = row.value(key, Json());
            return share.is_null() ? ""
                                   : fmt::format("{:.{}f}%", 100 * share.get<double>(), decimals);
          }};
}

Column share_column() { return percent_column("roofline", "roofline_share", 0); }

Column transfer_column() {
  return {"transfers", [](const Json& row) {
            return row.contains("transfer_seconds") ? format_seconds(row["transfer_seconds"]) : "";
          }};
}

Column copy_column() { return percent_column("of a copy", "copy_share", 0); }

Column over_reference_column() {
  return {"over reference", [](const Json& row) { return format_ratio(row, "over_reference"); }};
}

Column scaling_column() {
  return {"speed-up", [](const Json& row) { return format_ratio(row, "over_fewer_threads"); }};
}

Column efficiency_column() {
  return {"efficiency", [](const Json& row) -> std::string {
            if (!row.contains("over_fewer_threads")) return "";
            const double more =
                row["threads"].get<double>() / row["baseline_threads"].get<double>();
            return fmt::format("{:.0f}%", 100 * row["over_fewer_threads"].get<double>() / more);
          }};
}

Column lead_column() {
  return {"lead", [](const Json& row) { return format_ratio(row, "lead"); }};
}

Column rival_column() { return {"over", rival_of}; }

std::string format_rows(const std::vector<const Json*>& rows, Columns columns, bool is_brief) {
  const auto is_empty = [&](const Column& column) {
    return std::ranges::all_of(rows, [&](const Json* row) {
      return !instead_of_figures(*row, is_brief).empty() || column.cell(*row).empty();
    });
  };
  columns.erase(std::remove_if(columns.begin() + 4, columns.end(), is_empty), columns.end());
  std::vector<std::vector<std::string>> table(1);
  for (const Column& column : columns) table[0].push_back(column.title);
  for (const Json* row : rows) {
    std::vector<std::string>& cells = table.emplace_back();
    const std::string sentence = instead_of_figures(*row, is_brief);
    for (std::size_t i = 0; i < (sentence.empty() ? columns.size() : 2); ++i) {
      const std::string cell = columns[i].cell(*row);
      cells.push_back(cell.empty() ? "-" : cell);
    }
    if (!sentence.empty()) cells.push_back(sentence);
  }
  return format_table(table, 2);
}

std::string format_conclusion(const Results& results) {
  const auto& all = results.summaries();
  const auto failed = std::count_if(all.begin(), all.end(), is_error);
  const bool is_complete = results.context["hotloop"]["complete"];
  return std::string(is_complete ? "" : "INCOMPLETE: not every benchmark has run.\n") +
         (failed == 0
              ? fmt::format("Every answer was checked and right ({0} of {0}).\n", all.size())
              : fmt::format("FAILED: {} of {} benchmarks gave a wrong answer or none.\n", failed,
                            all.size()));
}

std::string format_skipped(const Json& skipped) {
  std::string text;
  for (const Json& skip : skipped) {
    text +=
        printable(fmt::format("Skipped {}: {}.", text_of(skip, "what"), text_of(skip, "reason")));
    text += "\n";
  }
  return text;
}

std::vector<std::string> notes_on_run(const Json& run) {
  std::vector<std::string> notes;
  for (const Json& warning : run["machine"]["warnings"]) {
    notes.push_back("Warning: " + warning.get<std::string>() + ".");
  }
  if (run.contains("gpu")) {
    notes.push_back(fmt::format("GPU: {}, with {}. Its times are the kernels' alone.",
                                text_of(run["gpu"], "name"), text_of(run["gpu"], "version")));
  }
  if (const std::vector<std::string> ignored = run["ignored_variables"]; !ignored.empty()) {
    notes.push_back("Kept from the peers, so that they run at their best: " + join(ignored) + ".");
  }
  if (run["unmeasured"].is_string()) {
    notes.push_back("Not measured: " + text_of(run, "unmeasured") + ".");
  }
  for (const std::string& line : split(format_skipped(run["skipped"]), '\n')) {
    if (!line.empty()) notes.push_back(line);
  }
  return notes;
}

}  // namespace hotloop
