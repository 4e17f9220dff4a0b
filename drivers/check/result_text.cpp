#include <fmt/format.h>

#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/wording.hpp"
#include "drivers/check/host_list.hpp"
#include "drivers/check/request.hpp"
#include "drivers/check/result.hpp"
#include "drivers/check/standard.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// A launcher may have bound the check to a small part of each node, which must show.
std::string extent_of(const std::vector<Host>& hosts) {
  std::size_t cpus = 0;
  std::size_t online = 0;
  double seconds = 0;
  for (const Host& host : hosts) {
    cpus += host.inventory.cpus;
    online += host.cpus_online;
    seconds = std::max(seconds, host.seconds);
  }
  const std::string part = cpus < online ? fmt::format("{} of ", cpus) : "";
  return fmt::format("{}{} for {}", part, counted(online, "CPU"), format_duration(seconds));
}

std::string figures_of(const std::vector<Host>& hosts) {
  const Host& first = hosts.front();
  std::vector<std::string> texts;
  for (const Rate* shown : {&first.rates.front(), &first.rates.back()}) {
    std::vector<double> totals;
    for (const Host& host : hosts) {
      if (const Rate* rate = host.rate(shown->name)) totals.push_back(rate->total);
    }
    texts.push_back(
        fmt::format("{} {} {}", shown->label(), format_rate(median(totals)), shown->unit()));
  }
  if (first.links.empty()) return join(texts);
  std::vector<double> bandwidths;
  std::vector<double> latencies;
  for (const Host& host : hosts) {
    bandwidths.push_back(best_link(host).gbyte_per_second);
    latencies.push_back(1e6 * best_link(host).latency);
  }
  return fmt::format("the median node has {}, links {} GB/s and {} us", join(texts),
                     format_rate(median(bandwidths)), format_rate(median(latencies)));
}

// Of more than a few CPUs, the JSON has them.
std::string reruns_of(const std::vector<Host>& hosts) {
  constexpr int kShown = 3;
  std::string text;
  int shown = 0;
  for (const Host& host : hosts) {
    for (const Incident& incident : host.incidents) {
      if (incident.kind == "cannot_run" || shown++ >= kShown) continue;
      text += printable(fmt::format("To repeat it on {}: {}", host.host, incident.rerun)) + "\n";
    }
  }
  return text;
}

}  // namespace

std::string CheckResult::to_text() const {
  constexpr std::size_t kShown = 40;
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const Host& host : hosts) names.push_back(host.host);
  if (passed()) {
    return printable(fmt::format("{} passed: {}, every answer right; {}", format_host_list(names),
                                 extent_of(hosts), figures_of(hosts))) +
           "\n";
  }
  const std::vector<FindingGroup> all = groups();
  std::string text;
  for (std::size_t i = 0; i < std::min(all.size(), kShown); ++i) {
    const FindingGroup& group = all[i];
    const std::string hint = group.settings.empty() ? "" : " (" + join(group.settings, "; ") + ")";
    text += printable(fmt::format("{}  {}{}{}", group.hosts,
                                  group.kind == "not_checked" ? "not checked: " : "", group.message,
                                  hint)) +
            "\n";
  }
  if (all.size() > kShown) text += fmt::format("The JSON has {} more.\n", all.size() - kShown);
  text += reruns_of(hosts);
  const auto faulty = std::ranges::count_if(hosts, &Host::has_fault);
  const auto sound = std::ranges::count_if(hosts, &Host::passed);
  if (hosts.size() == 1) return faulty > 0 ? text + printable(names[0]) + " FAILED\n" : text;
  return text + fmt::format("Of {}, {} FAILED, {} not checked and {} passed.\n",
                            counted(hosts.size(), "node"), faulty,
                            std::ssize(hosts) - faulty - sound, sound);
}

}  // namespace hotloop
