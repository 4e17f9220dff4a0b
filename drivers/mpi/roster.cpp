#include "drivers/mpi/roster.hpp"

#include <fmt/format.h>

#include <set>

#include "drivers/mpi/findings.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// How a rank's cores lie in sockets and domains is the launcher's doing, and is left out.
Inventory inventory_of(const Json& machine) {
  const Json& topology = machine["topology"];
  return {.processor = machine["processor"]["name"],
          .cores = topology["cores"],
          .cpus = topology["hardware_threads"],
          .memory = topology["memory"],
          .instruction_set = machine["variants"].back()};
}

}  // namespace

std::string introduction(const std::string& host, const Share& share, const Json& context,
                         const Json& obstacle) {
  return to_text({{"host", host},
                  {"cpus", format_cpus(share.cpus)},
                  {"ranks_on_node", share.ranks_on_node},
                  {"is_crowded", share.is_crowded},
                  {"context", context},
                  {"obstacle", obstacle}},
                 -1);
}

Roster::Roster(const std::vector<std::string>& introductions) {
  std::map<std::pair<std::string, int>, std::map<int, Inventory>> fellows;
  std::set<std::string> hosts;
  for (int rank = 0; rank < std::ssize(introductions); ++rank) {
    const Json said = Json::parse(introductions[rank]);
    ranks_.push_back(
        {{"rank", rank}, {"host", said["host"]}, {"cpus", said["cpus"]}, {"kind", nullptr}});
    if (!said["obstacle"].is_null()) obstacles_.emplace_back(said["obstacle"])["rank"] = rank;
    if (said["is_crowded"]) {
      ranks_.back()["is_crowded"] = true;
      warnings_["several ranks share a CPU, so there are no totals"].push_back(rank);
    }
    if (said["context"].is_null()) continue;

    if (first_context_.is_null()) first_context_ = said["context"];
    const Json& run = said["context"]["hotloop"];
    ranks_.back()["kind"] = join_kind(rank, said["ranks_on_node"], run);
    for (const char* list : {"variants", "skipped"}) {
      add_missing(first_context_["hotloop"][list], run[list]);
    }
    for (const Json& warning : run["machine"]["warnings"]) warnings_[warning].push_back(rank);
    const Json& machine = run["machine"];
    if (hosts.insert(said["host"]).second) ranks_.back()["settings"] = machine["settings"];
    fellows[{machine["processor"]["name"], said["ranks_on_node"]}][rank] = inventory_of(machine);
  }
  for (const auto& [traits, by_rank] : fellows) note_unlike(by_rank);
}

void Roster::note_unlike(const std::map<int, Inventory>& by_rank) {
  std::vector<Inventory> all;
  all.reserve(by_rank.size());
  for (const auto& [rank, inventory] : by_rank) all.push_back(inventory);
  const Inventory typical = typical_inventory(all);
  for (const auto& [rank, inventory] : by_rank) {
    const std::vector<std::string> texts = differences(inventory, typical, false);
    if (!texts.empty()) ranks_[rank]["unlike"] = join(texts, "; ");
  }
}

int Roster::join_kind(int rank, int ranks_on_node, const Json& run) {
  const Json& processor = run["machine"]["processor"];
  Json traits{processor["name"], processor["family"], processor["model"],
              run["machine"]["variants"], ranks_on_node};
  for (const Json& kind :
       run["machine"].value(Json::json_pointer("/topology/core_kinds"), Json())) {
    if (const std::string type = kind["type"]; !type.empty()) traits.push_back(type);
  }
  const auto [found, is_new] = kind_by_traits_.try_emplace(to_text(traits, -1), kinds_.size());
  if (is_new) {
    first_of_kind_.push_back(rank);
    kinds_.push_back({{"processor", processor["name"]},
                      {"ranks_per_node", ranks_on_node},
                      {"ranks", 0},
                      {"machine", run["machine"]},
                      {"peers", run["peers"]},
                      {"ceilings", Json::array()}});
  }
  Json& count = kinds_[found->second]["ranks"];
  count = count.get<int>() + 1;
  return found->second;
}

void Roster::note_ceilings(int rank, const Json& ceilings) {
  const int kind = ranks_[rank]["kind"];
  if (first_of_kind_[kind] == rank) kinds_[kind]["ceilings"].push_back(ceilings);
}

Json Roster::context() const {
  Json warnings = Json::array();
  for (const auto& [message, ranks] : warnings_) {
    warnings.push_back({{"message", message}, {"ranks", ranks}});
  }
  Json context = first_context_;
  context["hotloop"].update({{"ceilings", kinds_[0]["ceilings"]},
                             {"kinds", kinds_},
                             {"warnings", warnings},
                             {"ranks", ranks_}});
  return context;
}

std::vector<std::string> Roster::describe_warnings() const {
  constexpr std::size_t kShown = 10;
  std::vector<std::string> lines;
  for (const auto& [message, ranks] : warnings_) {
    if (lines.size() == kShown) {
      lines.push_back(fmt::format("and {} more, which the JSON has", warnings_.size() - kShown));
      break;
    }
    lines.push_back(
        fmt::format("{} (rank{} {})", message, ranks.size() > 1 ? "s" : "", format_ranks(ranks)));
  }
  return lines;
}

}  // namespace hotloop
