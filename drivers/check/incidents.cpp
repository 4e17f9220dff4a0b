#include "drivers/check/incidents.hpp"

#include <fmt/format.h>

#include <cmath>

#include "drivers/bench/reproduction.hpp"
#include "drivers/engine/drill.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

void Incidents::note(const Event& event, std::int64_t seed) {
  const auto [place, is_first] = by_cpu_and_kind_.try_emplace({event.cpu, event.failure.kind});
  Incident& incident = place->second;
  incident.count += event.count;
  if (!is_first) return;
  const Seat& seat = seats_.at(event.cpu);
  incident = {event.cpu,
              seat.socket,
              event.failure.kind,
              event.count,
              to_four_digits(event.at - start_),
              format_date(machine_seconds() - event.at),
              event.exercise != nullptr ? event.exercise->name()
              : event.programme->exercises.empty()
                  ? fmt::format("the memory of NUMA domain {}", seat.domain)
                  : event.programme->contender.name,
              Anonymizer(request_.bench.host_label).text(event.failure.message),
              rerun(event, seed)};
  if (request_.seconds > CheckRequest::kUsualSeconds) complain(host_ + ": " + incident.describe());
}

std::vector<Incident> Incidents::all() const {
  std::vector<Incident> incidents;
  incidents.reserve(by_cpu_and_kind_.size());
  for (const auto& [key, incident] : by_cpu_and_kind_) incidents.push_back(incident);
  return incidents;
}

std::string Incidents::rerun(const Event& event, std::int64_t seed) const {
  const BenchRequest& asked = request_.bench;
  const Anonymizer anonymizer(asked.host_label);
  Cpus cpus = event.witnesses;
  cpus.push_back(event.cpu);
  // It starts with the input that failed, and runs long enough for a fault that comes by chance.
  const double seconds = std::max(3 * (event.at - start_), CheckRequest::kUsualSeconds);
  std::string command =
      fmt::format("{}taskset -c {} {} check --for {}s --seed {}", settings_to_repeat(anonymizer),
                  format_cpus(cpus), program_to_repeat(anonymizer), std::ceil(seconds), seed);
  if (event.programme->exercises.empty()) {
    if (request_.memory_share == 0) return command;
    return fmt::format("{} --memory {:g}", command, 100 * request_.memory_share);
  }
  const std::string& contender = event.programme->contender.name;
  command += " --variant " + contender;
  for (const auto& [name, library] : asked.peers) {
    if (contender == name) {
      command += fmt::format(" --peer {}={}", name, library_to_repeat(library, anonymizer));
    }
  }
  if (event.exercise == nullptr) return command;
  const Configuration& given = event.exercise->configuration;
  return fmt::format("{} --kernel {} --precision {}", command, given.kernel->name, given.precision);
}

}  // namespace hotloop
