#include "drivers/check/host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

template <class List>
void append(List& list, const List& more) {
  list.insert(list.end(), more.begin(), more.end());
}

int place_of(const std::string& name, std::vector<std::string>& names) {
  if (!is_among(name, names)) names.push_back(name);
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

int distinct(const std::vector<int>& values) {
  return static_cast<int>(std::set(values.begin(), values.end()).size());
}

std::string three_digits(double value) {
  return value >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

double to_four_digits(double value) {
  if (!(value > 0)) return 0;
  const double scale = std::pow(10, std::max(3 - std::floor(std::log10(value)), 0.0));
  return std::round(value * scale) / scale;
}

std::string Rate::label() const {
  std::vector<std::string> words = split(name, '/');
  std::erase_if(words, [](const std::string& word) {
    return word == "best" || word == "f64" || word.find(':') != std::string::npos;
  });
  return join(words, " ");
}

std::string Incident::describe() const {
  const std::string deed = kind == "wrong_answer" ? "gave " + counted(count, "wrong answer")
                           : kind == "cannot_run" ? "could not go on"
                                                  : "failed";
  return fmt::format("CPU {} on socket {} {}, {}after {:.1f} s at {}, in {}: {}", cpu, socket, deed,
                     count > 1 ? "the first " : "", seconds, date, exercise, message);
}

std::string Finding::describe(double highest) const {
  if (unit.empty()) return subject;
  std::string values = three_digits(value);
  if (three_digits(highest) != values) values += " to " + three_digits(highest);
  return fmt::format("{} {} {}{}", subject, values, unit,
                     expected > 0 ? ", expected " + three_digits(expected) : "");
}

void Host::require_whole() const {
  const std::size_t count = cpus.number.size();
  bool is_whole =
      cpus.lost.size() == count && cpus.shared.size() == count && cpus.kept.size() == count;
  for (const auto* column : {&cpus.socket, &cpus.core, &cpus.domain, &cpus.kind}) {
    is_whole = is_whole && column->size() == count;
  }
  for (const Rate& one : rates) {
    is_whole = is_whole && one.by_cpu.size() == count && one.over_time.size() == times.size();
  }
  if (!is_whole) throw Refusal("the columns of the host {} differ in length", host);
}

void Host::seat(const Cpus& numbers, const std::map<int, Seat>& seats) {
  cpus_online = static_cast<int>(seats.size());
  cpus.number = numbers;
  for (const int cpu : numbers) {
    const Seat& seat = seats.at(cpu);
    cpus.socket.push_back(seat.socket);
    cpus.core.push_back(seat.core);
    cpus.domain.push_back(seat.domain);
    cpus.kind.push_back(place_of(seat.kind, core_kinds));
  }
  cpus.lost.assign(numbers.size(), 0);
  cpus.shared.assign(numbers.size(), 0);
  cpus.kept.assign(numbers.size(), 1);
}

void Host::absorb(const Host& part) {
  const auto have_same_rates = [&] {
    return std::ranges::equal(rates, part.rates, {}, &Rate::name, &Rate::name);
  };
  if (obstacle.empty()) obstacle = part.obstacle;
  append(incidents, part.incidents);
  if (part.cpus.number.empty()) return;
  if (!have_same_rates()) {
    if (obstacle.empty()) obstacle = "its ranks were asked for different things";
    return;
  }
  kernel_seconds += part.kernel_seconds;
  answers += part.answers;
  memory_tested += part.memory_tested;
  append(neighbours, part.neighbours);
  for (const auto column :
       {&CpuTable::number, &CpuTable::socket, &CpuTable::core, &CpuTable::domain}) {
    append(cpus.*column, part.cpus.*column);
  }
  for (const auto column : {&CpuTable::lost, &CpuTable::shared, &CpuTable::kept}) {
    append(cpus.*column, part.cpus.*column);
  }
  for (const int kind : part.cpus.kind)
    cpus.kind.push_back(place_of(part.core_kinds[kind], core_kinds));
  times.resize(std::min(times.size(), part.times.size()));
  for (std::size_t i = 0; i < rates.size(); ++i) {
    append(rates[i].by_cpu, part.rates[i].by_cpu);
    std::vector<double>& sums = rates[i].over_time;
    sums.resize(times.size());
    for (std::size_t t = 0; t < sums.size(); ++t) {
      const double more = part.rates[i].over_time[t];
      sums[t] = sums[t] > 0 && more > 0 ? to_four_digits(sums[t] + more) : 0;
    }
  }
}

void Host::add_up() {
  inventory.sockets = distinct(cpus.socket);
  inventory.numa_domains = distinct(cpus.domain);
  inventory.cores = distinct(cpus.core);
  inventory.cpus = distinct(cpus.number);
  const std::set<int> own(cpus.number.begin(), cpus.number.end());
  std::erase_if(neighbours, [&](const Neighbour& one) { return own.contains(one.cpu); });
  for (Rate& one : rates) {
    const bool is_whole = std::ranges::count(one.by_cpu, 0) == 0;
    one.total = is_whole ? to_four_digits(std::reduce(one.by_cpu.begin(), one.by_cpu.end())) : 0;
  }
  std::map<int, Domain> by_number;
  const Rate* memory = rate(kMemoryRate);
  for (std::size_t i = 0; memory != nullptr && i < cpus.number.size(); ++i) {
    Domain& domain = by_number[cpus.domain[i]];
    domain.cpus.push_back(cpus.number[i]);
    domain.gbyte_per_second += memory->by_cpu[i];
  }
  domains.clear();
  for (const auto& [number, sum] : by_number) {
    domains.push_back({number, sum.cpus, to_four_digits(sum.gbyte_per_second)});
  }
}

void Host::add_finding(Finding finding) {
  const auto is_the_same = [&](const Finding& other) {
    return other.kind == finding.kind && other.subject == finding.subject;
  };
  if (std::ranges::none_of(findings, is_the_same)) findings.push_back(std::move(finding));
}

bool Host::is_virtual() const {
  return settings.contains("virtual") && settings.at("virtual") == "yes";
}

bool Host::has_fault() const { return std::ranges::any_of(findings, &Finding::is_fault); }

Cpus Host::cpus_found(const std::string& kind) const {
  std::set<int> found;
  for (const Finding& finding : findings) {
    if (finding.kind == kind) found.insert(finding.cpus.begin(), finding.cpus.end());
  }
  return {found.begin(), found.end()};
}

const Rate* Host::rate(const std::string& name) const {
  const auto found = std::ranges::find(rates, name, &Rate::name);
  return found == rates.end() ? nullptr : &*found;
}

std::vector<Host> merge_parts(std::vector<Host> parts) {
  std::vector<Host> hosts;
  std::map<std::string, std::size_t> places;
  for (Host& part : parts) {
    const auto [place, is_new] = places.try_emplace(part.host, hosts.size());
    if (is_new) {
      hosts.push_back(std::move(part));
      continue;
    }
    Host& whole = hosts[place->second];
    if (whole.cpus.number.empty()) std::swap(whole, part);
    whole.absorb(part);
  }
  for (Host& host : hosts) {
    host.add_up();
    if (host.cpus.number.empty() && host.obstacle.empty())
      host.obstacle = "it got no CPU of its own";
  }
  return hosts;
}

}  // namespace hotloop
