#include "drivers/check/links.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "drivers/bench/repetitions.hpp"

namespace hotloop {
namespace {

constexpr const char* kSlowLink = "slow_link";

std::optional<Finding> shortfall(const Link& best, const Standard& standard, double threshold) {
  const double bandwidth = standard.link_gbyte_per_second;
  if (best.gbyte_per_second <
      bandwidth * (standard.is_promise ? 1 : 1 - link_threshold(threshold))) {
    return {{kSlowLink, "link", "GB/s", best.gbyte_per_second, bandwidth}};
  }
  const double latency = standard.link_latency;
  if (latency > 0 && best.latency > latency * (standard.is_promise ? 1 : kLatencyFactor)) {
    return {{kSlowLink, "link latency", "us", 1e6 * best.latency, 1e6 * latency}};
  }
  return std::nullopt;
}

// A switch whose uplink is slow leaves its nodes' best links fast. Traffic slows far links too, so
// this allows for more.
void judge_far_links(std::vector<Host>& hosts, const std::map<std::string, Finding>& suspects) {
  constexpr double kShareBorne = 0.4;
  constexpr std::size_t kFewestLinks = 5;
  std::map<std::string, std::vector<std::pair<Host*, double>>> by_processor;
  for (Host& host : hosts) {
    std::vector<double> rates;
    for (const Link& link : host.links) {
      if (!suspects.contains(link.partner)) rates.push_back(link.gbyte_per_second);
    }
    if (suspects.contains(host.host) || rates.size() < kFewestLinks || !is_timed(host)) continue;
    by_processor[host.inventory.processor].emplace_back(&host, median(rates));
  }
  for (const auto& [processor, alike] : by_processor) {
    std::vector<double> rates;
    for (const auto& [host, rate] : alike) rates.push_back(rate);
    const double typical = median(rates);
    for (const auto& [host, rate] : alike) {
      if (rate >= kShareBorne * typical) continue;
      host->add_finding({kSlowLink, "links to distant nodes", "GB/s", rate, typical});
    }
  }
}

// Of two ends, the one that has no intact link is to blame, or else both.
void judge_damage(std::vector<Host>& hosts) {
  std::set<std::string> never_intact;
  for (const Host& host : hosts) {
    if (std::ranges::none_of(host.links, &Link::is_intact)) never_intact.insert(host.host);
  }
  for (Host& host : hosts) {
    for (const Link& link : host.links) {
      if (link.is_intact) continue;
      if (never_intact.contains(host.host)) {
        host.add_finding({"wrong", "its messages arrived with wrong bits"});
      } else if (!never_intact.contains(link.partner)) {
        host.add_finding(
            {"wrong", "its messages with " + link.partner + " arrived with wrong bits"});
      }
    }
  }
}

}  // namespace

std::vector<std::vector<int>> plan_links(int nodes) {
  std::vector<std::vector<int>> rounds;
  std::set<std::pair<int, int>> met;
  const auto add_round = [&](const auto& partner_of) {
    std::vector<int> partners(nodes);
    std::iota(partners.begin(), partners.end(), 0);
    const std::size_t before = met.size();
    for (int node = 0; node < nodes; ++node) {
      const int other = partner_of(node);
      if (other > node && other < nodes && met.emplace(node, other).second) {
        std::swap(partners[node], partners[other]);
      }
    }
    if (met.size() > before) rounds.push_back(std::move(partners));
  };
  for (const int parity : {0, 1}) {
    add_round([&](int node) { return node % 2 == parity ? node + 1 : node - 1; });
  }
  // Two nodes meet if their numbers have a round's sum.
  const int more = std::min(std::ilogb(nodes) + 2, nodes);
  for (int round = 0; round < more; ++round) {
    const int sum = round * nodes / more;
    add_round([&](int node) { return (sum + nodes - node) % nodes; });
  }
  return rounds;
}

void judge_links(std::vector<Host>& hosts,
                 const std::vector<std::vector<const Standard*>>& standards, double threshold) {
  std::map<std::string, Finding> suspects;
  std::set<std::string> timed;
  bool is_any_sound = false;
  for (std::size_t i = 0; i < hosts.size(); ++i) {
    const Host& host = hosts[i];
    if (host.links.empty()) continue;
    if (is_timed(host)) timed.insert(host.host);
    for (const Standard* standard : standards[i]) {
      if (const auto finding = shortfall(best_link(host), *standard, threshold)) {
        suspects.try_emplace(host.host, *finding);
      }
    }
    is_any_sound |= !suspects.contains(host.host);
  }
  // A partner that has been fast with another pins the fault on this end.
  const auto is_witness = [&](const Link& link) {
    return is_any_sound ? !suspects.contains(link.partner) : timed.contains(link.partner);
  };
  for (Host& host : hosts) {
    if (!suspects.contains(host.host) || !timed.contains(host.host)) continue;
    host.add_finding(std::ranges::any_of(host.links, is_witness)
                         ? suspects.at(host.host)
                         : Finding{"not_checked", "its links are slow, but no partner was sound"});
  }
  judge_far_links(hosts, suspects);
  judge_damage(hosts);
}

}  // namespace hotloop
