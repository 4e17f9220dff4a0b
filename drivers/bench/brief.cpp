#include "drivers/bench/brief.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/wording.hpp"
#include "drivers/support/text.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kMostLines = 60;
constexpr std::size_t kMostLinesOfRates = 42;

using Rows = std::vector<const Json*>;

std::string describe_briefly(const Json& run, const Rows& all) {
  const Json& machine = run["machine"];
  std::vector<double> clocks;
  for (const Json* row : all) {
    if (row->contains("clock_ghz")) clocks.push_back((*row)["clock_ghz"]);
  }
  const auto text = [&](const char* pointer) {
    return machine.at(Json::json_pointer(pointer)).get<std::string>();
  };
  return printable(fmt::format("{} (family {}, model {}), {}{}; hotloop {}, built by {}",
                               text("/processor/name"), text("/processor/family"),
                               text("/processor/model"),
                               counted(machine["topology"]["cores"], "core"),
                               clocks.empty() ? "" : fmt::format(" at {:.2f} GHz", median(clocks)),
                               text("/build/version"), text("/build/compiler"))) +
         "\n";
}

// Of each experiment, the row of cuda or of our widest variant, or else the first.
Rows headline_rows(const Rows& all, const Json& ours) {
  const auto width = [&](const Json* row) {
    if ((*row)["variant"] == "cuda") return std::ssize(ours);
    const auto found = std::find(ours.begin(), ours.end(), (*row)["variant"]);
    return found == ours.end() ? -1 : found - ours.begin();
  };
  Rows chosen;
  for (const Json* row : all) {
    if (chosen.empty() || experiment_of(*chosen.back()) != experiment_of(*row)) {
      chosen.push_back(row);
    } else if (width(row) > width(chosen.back())) {
      chosen.back() = row;
    }
  }
  return chosen;
}

Index size_of(const Json& row) { return row[kernel_named(row["kernel"]).parameters[0].name]; }

// Leaves out ever more until the rest fits, and says in `kept` what that is.
Rows rows_that_fit(const Rows& all, const Json& ours, std::vector<std::string>& kept) {
  if (all.size() <= kMostLinesOfRates) return all;
  Rows rows = headline_rows(all, ours);
  if (rows.size() < all.size()) kept.emplace_back("widest variant");
  // Of each kernel, the rows that have the most of something.
  const auto narrow = [&](const char* what, const auto& amount) {
    if (rows.size() <= kMostLinesOfRates) return;
    std::map<Json, Index> most;
    for (const Json* row : rows) {
      most[(*row)["kernel"]] = std::max<Index>(most[(*row)["kernel"]], amount(*row));
    }
    const auto is_less = [&](const Json* row) { return amount(*row) < most[(*row)["kernel"]]; };
    if (std::erase_if(rows, is_less) > 0) kept.emplace_back(what);
  };
  narrow("f64", [](const Json& row) { return row["precision"] == "f64" ? 1 : 0; });
  narrow("largest size", size_of);
  narrow("most threads", [](const Json& row) { return row["threads"].get<Index>(); });
  if (rows.size() > kMostLinesOfRates) kept.emplace_back("the first of those");
  rows.resize(std::min(rows.size(), kMostLinesOfRates));
  return rows;
}

std::string rates_table(const Rows& rows, bool is_all) {
  Columns columns{name_column(), variant_column()};
  if (is_all) columns.push_back(time_column());
  columns.insert(columns.end(), {rate_column(), share_column(), copy_column(), transfer_column(),
                                 over_reference_column()});
  if (is_all) columns.insert(columns.end(), {scaling_column(), efficiency_column()});
  columns.insert(columns.end(), {lead_column(), rival_column()});
  return format_rows(rows, columns, true);
}

std::vector<std::string> notes_on_failures(const Rows& all) {
  constexpr std::size_t kShown = 4;
  std::vector<std::string> notes;
  for (const Json* row : all) {
    if (!is_error(*row)) continue;
    notes.push_back(
        fmt::format("Failed: {}: {}.", name_of(*row), (*row)["error_message"].get<std::string>()));
  }
  if (notes.size() > kShown + 1) {
    notes[kShown] = fmt::format("Failed: {} more.", notes.size() - kShown);
    notes.resize(kShown + 1);
  }
  return notes;
}

std::vector<std::string> notes_on(const Rows& all, const Json& run) {
  std::vector<std::string> notes = notes_on_failures(all);
  const auto those = [&](const Rows& among, const auto& condition) {
    Rows found;
    std::ranges::copy_if(among, std::back_inserter(found),
                         [&](auto* row) { return condition(*row); });
    return found;
  };
  if (const Rows rows = those(all, is_disturbed); !rows.empty()) {
    notes.push_back(fmt::format("Disturbed by other work, and so in no speed-up: {}, such as {}.",
                                counted(rows.size(), "benchmark"), name_of(*rows[0])));
  }
  const auto loses = [](const Json& row) {
    return row.value("lead_high", Json()).is_number() && row["lead_high"] < 1;
  };
  if (const Rows rows = those(headline_rows(all, run["machine"]["variants"]), loses);
      !rows.empty()) {
    const Json& worst = *std::ranges::min(rows, {}, [](const Json* row) { return (*row)["lead"]; });
    notes.push_back(fmt::format("A peer is ahead in {}. The worst: {}, {} against {}.",
                                counted(rows.size(), "case"), name_of(worst),
                                format_ratio(worst, "lead"), rival_of(worst)));
  }
  const auto has_subnormals = [](const Json& row) { return row.value("subnormal_values", 0) > 0; };
  if (const Rows rows = those(all, has_subnormals); !rows.empty()) {
    notes.push_back(fmt::format("Subnormal numbers, which can be slow, are in {}, such as {}.",
                                counted(rows.size(), "benchmark"), name_of(*rows[0])));
  }
  for (const std::string& line : notes_on_run(run)) notes.push_back(line);
  return notes;
}

}  // namespace

std::string format_brief(const Results& results) {
  const Json& run = results.context["hotloop"];
  Rows all;
  for (const Json& row : results.summaries()) all.push_back(&row);
  std::vector<std::string> kept;
  const Rows shown = rows_that_fit(all, run["machine"]["variants"], kept);
  std::string text = format_conclusion(results) + describe_briefly(run, all) + "\n" +
                     rates_table(shown, kept.empty());
  if (!kept.empty()) {
    text += fmt::format("({} of {} benchmarks: {}. --verbose prints them all.)\n", shown.size(),
                        all.size(), join(kept));
  }
  std::vector<std::string> notes = notes_on(all, run);
  const std::size_t room = kMostLines - std::ranges::count(text, '\n') - 1;
  if (notes.size() > room) {
    notes[room - 1] = fmt::format("--verbose prints {} more notes.", notes.size() - room + 1);
    notes.resize(room);
  }
  if (!notes.empty()) text += "\n";
  for (const std::string& note : notes) text += printable(note) + "\n";
  return text;
}

}  // namespace hotloop
