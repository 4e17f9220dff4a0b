#include "drivers/check/result.hpp"

#include <fmt/format.h>

#include <set>

#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/check/host_list.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using SettingValues = std::map<std::string, std::set<std::string>>;

SettingValues settings_of(const std::vector<const Host*>& hosts) {
  SettingValues values;
  for (const Host* host : hosts) {
    for (const auto& [name, value] : host->settings) values[name].insert(value);
  }
  return values;
}

std::vector<std::string> telling_settings(const SettingValues& own, const SettingValues& of_sound) {
  std::vector<std::string> texts;
  for (const auto& [name, values] : own) {
    const auto usual = of_sound.find(name);
    if (values.size() > 1 || usual == of_sound.end() || usual->second.contains(*values.begin())) {
      continue;
    }
    texts.push_back(fmt::format("{} {}, not {}", name, *values.begin(),
                                join({usual->second.begin(), usual->second.end()}, " or ")));
  }
  return texts;
}

struct Alike {
  std::vector<const Host*> hosts;
  std::vector<Finding> findings;
};

FindingGroup group_of(const Alike& alike, const SettingValues& of_sound) {
  std::vector<std::string> names;
  std::vector<double> expected;
  names.reserve(alike.hosts.size());
  expected.reserve(alike.hosts.size());
  for (const Host* host : alike.hosts) names.push_back(host->host);
  for (const Finding& one : alike.findings) expected.push_back(one.expected);
  auto [lowest, highest] = std::ranges::minmax(alike.findings, {}, &Finding::value);
  lowest.expected = median(expected);
  FindingGroup group{lowest.kind,
                     format_host_list(names),
                     static_cast<int>(names.size()),
                     lowest.describe(highest.value),
                     {}};
  if (lowest.is_fault()) group.settings = telling_settings(settings_of(alike.hosts), of_sound);
  return group;
}

}  // namespace

bool CheckResult::passed() const { return complete && std::ranges::all_of(hosts, &Host::passed); }

int CheckResult::status() const {
  if (std::ranges::any_of(hosts, &Host::has_fault)) return kFailureFound;
  return passed() ? kSuccess : kRefused;
}

std::vector<FindingGroup> CheckResult::groups() const {
  std::map<std::tuple<std::string, std::string, std::string>, Alike> by_text;
  std::vector<const Host*> sound;
  for (const Host& host : hosts) {
    if (!host.has_fault()) sound.push_back(&host);
    for (const Finding& finding : host.findings) {
      Alike& alike = by_text[{finding.kind, finding.subject, host.inventory.processor}];
      alike.hosts.push_back(&host);
      alike.findings.push_back(finding);
    }
  }
  const SettingValues of_sound = settings_of(sound);
  std::vector<FindingGroup> groups;
  groups.reserve(by_text.size());
  for (const auto& [text, alike] : by_text) groups.push_back(group_of(alike, of_sound));
  std::ranges::sort(groups, {}, [](const FindingGroup& one) {
    const int urgency = one.kind == "wrong" || one.kind == "crash" ? 0 : 1;
    return std::tuple(one.kind == "not_checked", urgency, -one.count, one.hosts, one.message);
  });
  return groups;
}

Json describe_host(const Host& host) {
  Json described{{"host", host.host},
                 {"passed", host.passed()},
                 {"wrong_cpus", host.cpus_found("wrong")},
                 {"slow_cpus", host.cpus_found("slow_core")}};
  described.update(Json(host));
  for (std::size_t i = 0; i < host.findings.size(); ++i) {
    described["findings"][i]["message"] = host.findings[i].describe(host.findings[i].value);
  }
  return described;
}

// A line for each host, so that neither this nor `grep` needs the whole as a tree.
std::string CheckResult::to_json() const {
  Json head{{"format_version", kResultFormatVersion}, {"passed", passed()}, {"complete", complete}};
  head.update(context);
  head["findings"] = groups();
  std::string text = "{";
  for (const auto& member : head.items()) text += json_member(member.key(), member.value()) + ",";
  text += "\n  \"hosts\": [";
  for (const Host& host : hosts) {
    text += (&host == hosts.data() ? "" : ",") + json_line(describe_host(host));
  }
  return text + "\n  ]\n}\n";
}

std::string CheckResult::drain_list(bool with_speed) const {
  const auto counts = [=](const Finding& one) {
    return one.is_fault() && (with_speed || !one.is_of_speed());
  };
  std::vector<std::string> names;
  for (const Host& host : hosts) {
    if (std::ranges::any_of(host.findings, counts)) names.push_back(host.host);
  }
  return names.empty() ? "" : format_host_list(names) + "\n";
}

}  // namespace hotloop
