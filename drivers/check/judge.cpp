#include "drivers/check/judge.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "drivers/bench/yardstick.hpp"
#include "drivers/check/history.hpp"
#include "drivers/check/links.hpp"

namespace hotloop {
namespace {

std::string name_cpus(const Cpus& cpus) {
  return fmt::format("CPU{} {}", cpus.size() > 1 ? "s" : "", format_cpus(cpus));
}

// A host may move a guest's CPUs between chiplets at any time, which alone can halve their
// bandwidth.
double least_share_of_bandwidth(const Host& host, double threshold) {
  return (1 - threshold) * (host.is_virtual() ? 0.5 : 1);
}

double least_share(const Rate& rate, const Host& host, double threshold) {
  return rate.name == kMemoryRate ? least_share_of_bandwidth(host, threshold) : 1 - threshold;
}

// Other work on CPUs that the check was not given can slow a core or the memory just as well.
void find_slow(Host& host, Finding finding) {
  const bool is_of_memory = finding.kind == "slow_memory";
  const std::vector<int>& own = is_of_memory ? host.cpus.domain : host.cpus.core;
  Cpus busy;
  for (const Neighbour& one : host.neighbours) {
    if (std::ranges::count(own, is_of_memory ? one.domain : one.core) > 0) busy.push_back(one.cpu);
  }
  if (!busy.empty()) {
    finding = {"not_checked", fmt::format("other work on {} shares its {}", name_cpus(busy),
                                          is_of_memory ? "memory" : "cores")};
  }
  host.add_finding(std::move(finding));
}

// The most that a figure of the CPU at this place could have been on a core of its own.
double if_alone(const Host& host, std::size_t place, double figure) {
  return figure / (1 - host.cpus.shared[place]);
}

// Where only other guests' work keeps it below the least, the node is not checked.
bool falls_short(Host& host, double figure, double figure_if_alone, double least) {
  if (figure >= least) return false;
  if (figure_if_alone < least) return true;
  host.add_finding({"not_checked", kOtherGuests});
  return false;
}

void judge_incidents(Host& host) {
  for (const Incident& incident : host.incidents) {
    const char* kind = incident.kind == "wrong_answer" ? "wrong"
                       : incident.kind == "cannot_run" ? "not_checked"
                                                       : "crash";
    host.findings.push_back({.kind = kind, .subject = incident.describe(), .cpus = {incident.cpu}});
  }
}

void explain_missing_rates(Host& host) {
  std::string why = host.obstacle;
  if (const Cpus busy = busy_cpus_of(host); why.empty() && !busy.empty()) {
    why = fmt::format("other work or a CPU quota took up to {:.0f} % of {}",
                      100 * std::ranges::max(host.cpus.lost), name_cpus(busy));
  }
  if (why.empty() && !host.findings.empty()) return;  // a worker has ended
  host.findings.push_back({"not_checked", why.empty() ? "too little of it ran undisturbed" : why});
}

// A core of whose hardware threads more are running is of another kind.
void judge_cores(Host& host, double threshold) {
  const CpuTable& cpus = host.cpus;
  std::map<int, int> threads;
  for (const int core : cpus.core) ++threads[core];
  std::map<std::pair<int, int>, std::vector<std::size_t>> kinds;
  for (std::size_t i = 0; i < cpus.number.size(); ++i) {
    kinds[{cpus.kind[i], threads[cpus.core[i]]}].push_back(i);
  }
  std::set<std::size_t> named;
  for (const Rate& rate : host.rates) {
    if (rate.name == kMemoryRate) continue;
    for (const auto& [kind, members] : kinds) {
      std::vector<double> rates;
      for (const std::size_t i : members) rates.push_back(rate.by_cpu[i]);
      const double typical = typical_rate(rates, threshold);
      std::map<int, Finding> by_socket;
      for (const std::size_t i : members) {
        const double own = rate.by_cpu[i];
        if (named.contains(i) ||
            !falls_short(host, own, if_alone(host, i, own), (1 - threshold) * typical)) {
          continue;
        }
        named.insert(i);
        const Finding first{"slow_core", "", rate.unit(), own, typical};
        Finding& finding = by_socket.try_emplace(cpus.socket[i], first).first->second;
        finding.value = std::min(finding.value, own);
        finding.cpus.push_back(cpus.number[i]);
      }
      for (auto& [socket, finding] : by_socket) {
        finding.subject =
            fmt::format("slow {} on socket {}: {}", name_cpus(finding.cpus), socket, rate.label());
        find_slow(host, finding);
      }
    }
  }
}

void judge_throttling(Host& host, double threshold) {
  constexpr const char* kUnit = "% of its earlier rate";
  Cpus sunk;
  double lowest = 1;
  for (std::size_t i = 0; i < host.cpus.number.size(); ++i) {
    const double kept = host.cpus.kept[i];
    if (!falls_short(host, kept, if_alone(host, i, kept), 1 - threshold)) continue;
    sunk.push_back(host.cpus.number[i]);
    lowest = std::min(lowest, kept);
  }
  if (!sunk.empty()) {
    find_slow(host, {"throttling", fmt::format("throttling on {}: down to", name_cpus(sunk)), kUnit,
                     100 * lowest, 0, sunk});
  }
  const Rate* memory = host.rate(kMemoryRate);
  if (memory == nullptr) return;
  std::vector<double> spans(host.times.size());
  std::adjacent_difference(host.times.begin(), host.times.end(), spans.begin());
  if (const double kept = History(memory->over_time).kept(spans);
      kept < least_share_of_bandwidth(host, threshold)) {
    find_slow(host, {"slow_memory", "throttling of memory: down to", kUnit, 100 * kept});
  }
}

void judge_domains(Host& host, double threshold) {
  constexpr double kAlike = 0.75;  // a site may keep some cores for itself
  for (const Domain& one : host.domains) {
    std::vector<double> rates;
    for (const Domain& other : host.domains) {
      const double share =
          static_cast<double>(one.cpus.size()) / static_cast<double>(other.cpus.size());
      if (share >= kAlike) rates.push_back(std::min(share, 1.0) * other.gbyte_per_second);
    }
    const double typical = typical_rate(rates, threshold);
    if (one.gbyte_per_second >= least_share_of_bandwidth(host, threshold) * typical) continue;
    find_slow(host, {"slow_memory", fmt::format("memory of NUMA domain {}:", one.domain), "GB/s",
                     one.gbyte_per_second, typical, one.cpus});
  }
}

// One slow kernel says enough, and keeps nodes with one fault on one line.
void hold_to(const Standard& standard, Host& host, double threshold) {
  for (const std::string& text :
       differences(host.inventory, standard.inventory, standard.is_promise)) {
    host.add_finding({"unlike", text});
  }
  const bool has_other_cpus =
      !standard.is_promise && host.inventory.cpus != standard.inventory.cpus;
  if (!is_timed(host) || has_other_cpus) return;
  for (const Rate& rate : host.rates) {
    const double expected = standard.rate_for(rate.name);
    const double least = (standard.is_promise ? 1 : least_share(rate, host, threshold)) * expected;
    double alone = rate.total;
    for (std::size_t i = 0; i < rate.by_cpu.size(); ++i) {
      alone += if_alone(host, i, rate.by_cpu[i]) - rate.by_cpu[i];
    }
    if (!falls_short(host, rate.total, alone, least)) continue;
    const Finding finding{rate.name == kMemoryRate ? "slow_memory" : "slow", rate.label(),
                          rate.unit(), rate.total, expected};
    if (std::ranges::count(host.findings, "slow", &Finding::kind) == 0 || finding.kind != "slow") {
      find_slow(host, finding);
    }
  }
}

// Either it is odd or all others are slow, and only the user can tell which.
void question_outlier(const Standard& fellows, Host& host, double threshold) {
  if (!is_timed(host) || host.inventory.cpus != fellows.inventory.cpus) return;
  for (const Rate& rate : host.rates) {
    const double typical = fellows.rate_for(rate.name);
    const double least = least_share(rate, host, threshold);
    if (least * rate.total <= typical) continue;
    host.add_finding({"not_checked", "beside it, all others are slow: " + rate.label(), rate.unit(),
                      rate.total, typical});
    return;
  }
}

std::map<std::string, std::vector<const Host*>> by_processor(const std::vector<Host>& hosts) {
  std::map<std::string, std::vector<const Host*>> groups;
  for (const Host& host : hosts) {
    if (host.obstacle.empty()) groups[host.inventory.processor].push_back(&host);
  }
  return groups;
}

void compare(std::vector<Host>& hosts, const Expectation& expectation, double threshold) {
  auto groups = by_processor(hosts);
  std::map<std::string, Standard> typical;
  for (const auto& [processor, group] : groups) typical[processor] = typical_of(group, threshold);
  const bool knows_all =
      std::ranges::all_of(hosts, [](const Host& one) { return one.obstacle.empty(); });
  std::vector<std::vector<const Standard*>> standards;
  for (Host& host : hosts) {
    const Standard* expected = expectation.of(host);
    const std::string& processor = host.inventory.processor;
    std::vector<const Standard*>& own = standards.emplace_back();
    if (expected != nullptr) own.push_back(expected);
    if (!host.obstacle.empty()) continue;  // it may lack some of its ranks' CPUs
    own.push_back(&typical[processor]);
    for (const Standard* standard : own) hold_to(*standard, host, threshold);
    const bool has_expected_rates = expected != nullptr && !expected->rates.empty();
    if (!has_expected_rates) question_outlier(typical[processor], host, threshold);
    if (knows_all && groups.size() > 1 && groups[processor].size() == 1 && !has_expected_rates) {
      host.add_finding({"unlike", "no other node has its processor, " + processor});
    }
  }
  judge_links(hosts, standards, threshold);
}

}  // namespace

void judge(std::vector<Host>& hosts, const Expectation& expectation, double threshold) {
  for (Host& host : hosts) {
    host.findings.clear();
    judge_incidents(host);
    if (!is_timed(host)) {
      explain_missing_rates(host);
      continue;
    }
    judge_throttling(host, threshold);
    judge_cores(host, threshold);
    judge_domains(host, threshold);
  }
  compare(hosts, expectation, threshold);
}

void compare_fellows(std::vector<Host>& hosts, double threshold) { compare(hosts, {}, threshold); }

}  // namespace hotloop
