#include "drivers/mpi/cluster_results.hpp"

#include "drivers/mpi/rank_report.hpp"

namespace hotloop {

ClusterResults::ClusterResults(const std::vector<std::string>& introductions,
                               std::string mpi_library, double slow_threshold)
    : roster(introductions),
      summary(roster, slow_threshold),
      mpi_library_(std::move(mpi_library)) {}

std::string ClusterResults::add(const Json& benchmark, const std::vector<std::string>& reports) {
  std::string rows;
  Summary::Verdicts verdicts;
  for (int rank = 0; rank < roster.size(); ++rank) {
    if (reports[rank].empty()) continue;
    RankReport report(reports[rank]);
    rows.append(rows.empty() ? "" : ",").append(report.rows);
    const Json& ceilings = report.verdict["ceilings"];
    if (!ceilings.is_null()) roster.note_ceilings(rank, ceilings);
    verdicts[rank] = std::move(report.verdict);
  }
  summary.add(benchmark, verdicts);
  return rows;
}

Json ClusterResults::context() const {
  Json context = roster.context();
  context["hotloop"].update({{"complete", complete}, {"mpi", mpi_library_}});
  return context;
}

}  // namespace hotloop
