#include "drivers/check/standard.hpp"

#include "drivers/bench/yardstick.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

double Standard::rate_for(const std::string& name) const {
  const std::vector<std::string> parts = split(name, '/');
  auto found = rates.find(name);
  if (found == rates.end() && parts.size() > 2) found = rates.find(parts[0] + "/" + parts[2]);
  return found == rates.end() ? 0 : found->second;
}

Cpus busy_cpus_of(const Host& host) {
  Cpus busy;
  for (std::size_t i = 0; i < host.cpus.number.size(); ++i) {
    if (host.cpus.lost[i] > kMostTimeLost) busy.push_back(host.cpus.number[i]);
  }
  return busy;
}

bool is_timed(const Host& host) {
  return host.obstacle.empty() && !host.rates.empty() && busy_cpus_of(host).empty() &&
         std::ranges::count(host.rates, 0, &Rate::total) == 0;
}

Link best_link(const Host& host) {
  Link best = host.links.empty() ? Link() : host.links.front();
  for (const Link& link : host.links) {
    best.latency = std::min(best.latency, link.latency);
    best.gbyte_per_second = std::max(best.gbyte_per_second, link.gbyte_per_second);
  }
  return best;
}

Standard typical_of(const std::vector<const Host*>& hosts, double threshold) {
  std::vector<Inventory> inventories;
  inventories.reserve(hosts.size());
  for (const Host* host : hosts) inventories.push_back(host->inventory);
  Standard typical{.inventory = typical_inventory(std::move(inventories))};

  std::map<std::string, std::vector<double>> rates;
  std::vector<double> bandwidths;
  std::vector<double> messages_per_second;
  for (const Host* host : hosts) {
    if (!host->links.empty()) {
      bandwidths.push_back(best_link(*host).gbyte_per_second);
      messages_per_second.push_back(1 / best_link(*host).latency);
    }
    if (!is_timed(*host) || host->inventory.cpus != typical.inventory.cpus) continue;
    for (const Rate& rate : host->rates) rates[rate.name].push_back(rate.total);
  }
  // One odd node, or one pair, must not put all others on the drain list.
  for (const auto& [name, all] : rates) typical.rates[name] = typical_rate(all, threshold, 1);
  if (bandwidths.empty()) return typical;
  typical.link_gbyte_per_second = typical_rate(bandwidths, link_threshold(threshold), 2);
  typical.link_latency = 1 / typical_rate(messages_per_second, 1 - 1 / kLatencyFactor, 2);
  return typical;
}

}  // namespace hotloop
