#include "drivers/mpi/cluster_results.hpp"

namespace hotloop {

ClusterResults::ClusterResults(const std::vector<std::string>& introductions,
                               std::string mpi_library, RankRules rules)
    : roster(introductions),
      summary(roster.ranks(), roster.obstacles(), rules),
      mpi_library_(std::move(mpi_library)) {}

std::string ClusterResults::add(const Json& benchmark, const std::vector<std::string>& reports) {
  std::string rows;
  Json outcomes = Json::array();
  for (const std::string_view report : reports) {
    if (report.empty()) continue;
    const std::size_t end = report.find('\n');
    const Json& outcome = outcomes.emplace_back(Json::parse(report.substr(0, end)));
    rows.append(rows.empty() ? "" : ",").append(report.substr(end));
    if (!outcome["ceilings"].is_null()) roster.note_ceilings(outcome["rank"], outcome["ceilings"]);
  }
  summary.add(benchmark, outcomes);
  return rows;
}

Json ClusterResults::context() const {
  Json context = roster.context();
  context["hotloop"].update({{"complete", complete}, {"mpi", mpi_library_}});
  return context;
}

}  // namespace hotloop
