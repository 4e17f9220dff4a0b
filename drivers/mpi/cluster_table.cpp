#include <fmt/format.h>

#include <set>

#include "drivers/bench/wording.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/mpi/cluster_results.hpp"
#include "drivers/mpi/findings.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Cells = std::vector<std::string>;

std::string describe_kinds(const Roster& roster) {
  std::vector<std::vector<int>> members(roster.kinds().size());
  std::set<std::string> hosts;
  for (const Json& rank : roster.ranks()) {
    hosts.insert(rank["host"].get<std::string>());
    if (!rank["kind"].is_null()) members[rank["kind"].get<int>()].push_back(rank["rank"]);
  }
  std::string text =
      fmt::format("{} on {}\n", counted(roster.size(), "rank"), counted(hosts.size(), "host"));
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Json& kind = roster.kinds()[index];
    text += fmt::format("\nKind {:<6}{} per node: {}. The first has:\n{}", index,
                        counted(kind["ranks_per_node"], "rank"), format_ranks(members[index]),
                        describe_machine(kind["machine"]));
  }
  return text;
}

// Of one kind, or of every kind.
std::string named_ranks(const Json& findings, const Roster& roster, const Json& kind = {}) {
  std::vector<int> ranks;
  for (const Json& finding : findings) {
    const int rank = finding["rank"];
    if (kind.is_null() || roster.ranks()[rank]["kind"] == kind) ranks.push_back(rank);
  }
  return ranks.empty() ? "-" : format_ranks(ranks);
}

Cells table_line(Cells cells, const Json& statistics, const Json& benchmark, const Roster& roster) {
  const Json& flops = statistics["gflop_per_second"];
  cells.push_back(statistics["ranks"].dump());
  const auto cell = [](const Json& rates, const char* key) {
    return rates.is_null() || rates[key].is_null() ? "-" : format_rate(rates[key]);
  };
  for (const char* key : {"total", "minimum", "median", "maximum"})
    cells.push_back(cell(flops, key));
  cells.push_back(cell(statistics["gbyte_per_second"], "total"));
  for (const char* list : {"slow_ranks", "wrong_ranks", "failed_ranks"}) {
    cells.push_back(named_ranks(benchmark[list], roster, statistics.value("kind", Json())));
  }
  return cells;
}

std::string benchmarks_table(const Json& benchmarks, const Roster& roster) {
  std::vector<Cells> table{{"GFLOP/s", "variant", "ranks", "total", "minimum", "median", "maximum",
                            "total GB/s", "slow", "wrong", "failed"}};
  for (const Json& benchmark : benchmarks) {
    const std::string name = benchmark["kernel"].get<std::string>() + " " +
                             join(split(benchmark["case"].get<std::string>(), '/'), " ");
    table.push_back(table_line({name, benchmark["variant"]}, benchmark, benchmark, roster));
    if (benchmark["kinds"].size() < 2) continue;
    for (const Json& kind : benchmark["kinds"]) {
      table.push_back(table_line({"  kind " + kind["kind"].dump(), ""}, kind, benchmark, roster));
    }
  }
  return format_table(table, 2);
}

}  // namespace

std::string format_cluster_report(const ClusterResults& results) {
  const Json summary = results.summary.to_json();
  const Json context = results.context();
  std::string text = describe_kinds(results.roster) + "\n" +
                     benchmarks_table(summary["benchmarks"], results.roster) + "\n" +
                     format_skipped(context["hotloop"]["skipped"]);
  for (const std::string& warning : results.roster.describe_warnings()) {
    text += "Warning: " + printable(warning) + ".\n";
  }
  Json uncompared = summary["uncompared_ranks"];
  for (Json& rank : uncompared) rank["message"] = "no other rank has its kind, variant and threads";
  text += describe_findings("Not compared", uncompared) +
          describe_findings("Disturbed", summary["disturbed_ranks"]) +
          describe_findings("Unlike the others", summary["unlike_ranks"]) +
          describe_findings("Slow", summary["slow_ranks"]) +
          describe_findings("WRONG", summary["wrong_ranks"]) +
          describe_findings("FAILED", summary["failed_ranks"]);
  if (!results.summary.is_right()) return text;
  const char* speed = !results.summary.passed() ? ", but the ranks above FAILED the run"
                      : results.summary.may_be_slow() || !uncompared.empty()
                          ? ""
                          : ", and no rank was slow";
  return text + fmt::format("Every answer of every rank was checked and right{}.\n", speed);
}

}  // namespace hotloop
