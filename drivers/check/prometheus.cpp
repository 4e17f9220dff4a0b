#include <fmt/format.h>

#include <ctime>

#include "drivers/check/result.hpp"
#include "drivers/check/standard.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Labels = std::vector<std::pair<std::string, std::string>>;

// The format wants all samples of a metric together.
class Metrics {
 public:
  void add(const char* name, const char* help, const Host& host, Labels labels, double value) {
    std::string& text = by_name_[name];
    if (text.empty()) {
      text = fmt::format("# HELP hotloop_{0} {1}\n# TYPE hotloop_{0} gauge\n", name, help);
    }
    labels.insert(labels.begin(), {"host", host.host});
    std::vector<std::string> parts;
    for (const auto& [label, words] : labels) {
      // Once control characters are spelt out, JSON's quoting is the format's own.
      parts.push_back(label + "=" + to_text(printable(words)));
    }
    text += fmt::format("hotloop_{}{{{}}} {}\n", name, join(parts, ","), value);
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const auto& [name, lines] : by_name_) all += lines;
    return all;
  }

 private:
  std::map<std::string, std::string> by_name_;
};

void add_verdict(Metrics& metrics, const Host& host) {
  metrics.add("check_passed", "1 if the node was checked and has no fault.", host, {},
              host.passed() ? 1 : 0);
  metrics.add("check_status", "0 passed, 1 a fault, 2 not checked.", host, {},
              host.has_fault() ? 1
              : host.passed()  ? 0
                               : 2);
  metrics.add("check_timestamp_seconds", "When the check ended.", host, {},
              static_cast<double>(std::time(nullptr)));
  for (const char* kind : {"wrong", "crash", "slow_core", "throttling", "slow", "slow_memory",
                           "slow_link", "unlike", "not_checked"}) {
    metrics.add("findings", "The node's findings of this kind.", host, {{"kind", kind}},
                static_cast<double>(std::ranges::count(host.findings, kind, &Finding::kind)));
  }
  for (const Incident& incident : host.incidents) {
    if (incident.kind != "wrong_answer") continue;
    metrics.add("wrong_answers", "Of a CPU that gave any.", host,
                {{"cpu", std::to_string(incident.cpu)}}, static_cast<double>(incident.count));
  }
  for (const int cpu : host.cpus_found("slow_core")) {
    metrics.add("slow_cpu", "1 for a CPU that is slow.", host, {{"cpu", std::to_string(cpu)}}, 1);
  }
}

void add_rates(Metrics& metrics, const Host& host) {
  for (const Rate& rate : host.rates) {
    const std::vector<std::string> parts = split(rate.name, '/');
    if (rate.name == kMemoryRate) continue;
    const Labels labels{{"kernel", parts[0]}, {"variant", rate.variant}, {"precision", parts[2]}};
    metrics.add("flops_per_second", "Of all CPUs at once.", host, labels, 1e9 * rate.total);
    metrics.add("slowest_cpu_flops_per_second", "Of the slowest CPU.", host, labels,
                1e9 * std::ranges::min(rate.by_cpu));
  }
  for (const Domain& domain : host.domains) {
    metrics.add("memory_bytes_per_second", "Read and written, by a NUMA domain's CPUs.", host,
                {{"domain", std::to_string(domain.domain)}}, 1e9 * domain.gbyte_per_second);
  }
  if (host.links.empty()) return;
  const Link best = best_link(host);
  metrics.add("link_bytes_per_second", "To its best partner.", host, {},
              1e9 * best.gbyte_per_second);
  metrics.add("link_latency_seconds", "One way, to its best partner.", host, {}, best.latency);
}

}  // namespace

std::string CheckResult::to_prometheus() const {
  Metrics metrics;
  for (const Host& host : hosts) {
    add_verdict(metrics, host);
    if (is_timed(host)) add_rates(metrics, host);  // a busy node's would look like a slow one's
    Labels facts(host.settings.begin(), host.settings.end());
    facts.emplace_back("processor", host.inventory.processor);
    metrics.add("node_info", "What may explain a change.", host, facts, 1);
    metrics.add("cpus", "Those that the check was given.", host, {}, host.inventory.cpus);
  }
  return metrics.text();
}

}  // namespace hotloop
