#include "drivers/machine/load.hpp"

#include <fstream>

#include "drivers/support/text.hpp"

namespace hotloop {

std::map<int, LoadWatch::Ticks> LoadWatch::read() const {
  std::map<int, Ticks> by_cpu;
  std::ifstream stat(root_ / "proc/stat");
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    const std::vector<std::string> fields = split(line, ' ');
    const std::optional<int> cpu = parse_number<int>(fields[0].substr(3));
    // user, nice, system, idle, iowait, irq, softirq, steal
    for (std::size_t i = 1; cpu && i <= 8 && i < fields.size(); ++i) {
      const double count = parse_number<double>(fields[i]).value_or(0);
      by_cpu[*cpu].all += count;
      if (i == 4 || i == 5) by_cpu[*cpu].idle += count;
    }
  }
  return by_cpu;
}

std::map<int, double> LoadWatch::loads() const {
  std::map<int, double> loads;
  for (const auto& [cpu, now] : read()) {
    const auto then = before_.find(cpu);
    if (then == before_.end() || now.all <= then->second.all) continue;
    loads[cpu] = 1 - (now.idle - then->second.idle) / (now.all - then->second.all);
  }
  return loads;
}

}  // namespace hotloop
