#include "drivers/machine/share.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"

namespace hotloop {
namespace {

std::vector<Cpus> divide(const Topology& topology, std::size_t ranks) {
  const std::vector<Cpus> cores = topology.cpus_by_core();
  std::vector<Cpus> shares(ranks);
  if (ranks > cores.size()) {
    const Cpus places = topology.place(static_cast<int>(ranks), Placement::compact);
    for (std::size_t rank = 0; rank < ranks; ++rank) shares[rank] = {places[rank]};
    return shares;
  }
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    // Spare cores fall between the shares, so that two ranks on two sockets get one each.
    const std::size_t first = rank * cores.size() / ranks;
    for (std::size_t core = first; core < first + cores.size() / ranks; ++core) {
      shares[rank].insert(shares[rank].end(), cores[core].begin(), cores[core].end());
    }
    std::sort(shares[rank].begin(), shares[rank].end());
  }
  return shares;
}

}  // namespace

std::vector<Cpus> share_out(const Topology& node, const std::vector<Cpus>& masks) {
  // The narrowest masks choose first.
  std::map<std::pair<std::size_t, Cpus>, std::vector<std::size_t>> ranks_by_mask;
  for (std::size_t rank = 0; rank < masks.size(); ++rank) {
    ranks_by_mask[{masks[rank].size(), masks[rank]}].push_back(rank);
  }
  std::vector<Cpus> shares(masks.size());
  std::set<int> taken;
  for (const auto& [key, ranks] : ranks_by_mask) {
    const Cpus& mask = key.second;
    Cpus left;
    std::set_difference(mask.begin(), mask.end(), taken.begin(), taken.end(),
                        std::back_inserter(left));
    const std::vector<Cpus> parts =
        divide(node.within(left.size() >= ranks.size() ? left : mask), ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      shares[ranks[i]] = parts[i];
      taken.insert(parts[i].begin(), parts[i].end());
    }
  }
  return shares;
}

Share share_of(std::size_t rank, const std::vector<Cpus>& masks) {
  // Another rank's mask may lie outside this one's cpuset, and then takes nothing from it.
  const Topology node(std::nullopt);
  const Cpus visible = node.cpus();
  std::vector<Cpus> rivals;
  std::size_t own = 0;
  for (std::size_t other = 0; other < masks.size(); ++other) {
    if (other == rank) own = rivals.size();
    if (std::includes(visible.begin(), visible.end(), masks[other].begin(), masks[other].end())) {
      rivals.push_back(masks[other]);
    }
  }
  const std::vector<Cpus> shares = share_out(node, rivals);
  const Cpus& cpus = shares.at(own);
  const auto overlaps = [&](const Cpus& other) {
    return std::find_first_of(cpus.begin(), cpus.end(), other.begin(), other.end()) != cpus.end();
  };
  return {cpus, static_cast<int>(masks.size()), node_memory() / static_cast<double>(masks.size()),
          std::count_if(shares.begin(), shares.end(), overlaps) > 1};
}

void confine_to(const Share& share) {
  confine_teams(share.cpus, share.ranks_on_node);
  limit_memory(share.memory);
}

}  // namespace hotloop
