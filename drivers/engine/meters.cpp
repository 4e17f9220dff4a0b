#include "drivers/engine/meters.hpp"

#include <fmt/format.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstring>

#include "drivers/machine/limits.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr int kCyclesPerChain = 384;

void run_chain(std::uint64_t& value) {
#ifdef __x86_64__
  // Three cycles each on every Core and Zen. A busy sibling thread would delay additions more.
  asm volatile(".rept 128\n imul %0, %0\n .endr" : "+r"(value) : : "cc");
#else
  asm volatile(".rept 384\n add %0, %0, %0\n .endr" : "+r"(value));
#endif
}

double clock_over(int chains) {
  return chains * kCyclesPerChain / seconds_taken([=] {
           std::uint64_t value = 1;
           for (int chain = 0; chain < chains; ++chain) run_chain(value);
         });
}

std::optional<double> number_in(const std::filesystem::path& file) {
  return parse_number<double>(first_line(file));
}

}  // namespace

double cycles_per_second() {
  constexpr int kChains = 80;
  return std::max({clock_over(kChains), clock_over(kChains), clock_over(kChains)});
}

double core_width() {
  constexpr int kChains = 8;
  constexpr int kRuns = 100;
  const double clock_before = clock_over(kChains);
  const double seconds = seconds_taken([] {
    for (int run = 0; run < kRuns; ++run) asm volatile(".rept 256\n nop\n .endr");
  });
  // An interrupt in one chain would make the core look wider than it is.
  return 256 * kRuns / seconds / std::max(clock_before, clock_over(kChains));
}

std::vector<Counters::Event> Counters::hardware_events() {
  return {{"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
          {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES}};
}

Counters::Counters(const std::vector<Event>& events) {
  for (const Event& event : events) {
    perf_event_attr wish{};
    wish.size = sizeof wish;
    wish.type = event.type;
    wish.config = event.config;
    wish.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    wish.inherit = wish.exclude_kernel = wish.exclude_hv = 1;
    const long file = syscall(SYS_perf_event_open, &wish, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (file >= 0) {
      counters_.emplace(event.name, Counter{static_cast<int>(file)});
    } else if (errno == EACCES || errno == EPERM) {
      obstacle = "perf_event_paranoid or a sandbox forbids it";
    } else {
      const bool is_absent = errno == ENOENT || errno == ENOSYS || errno == EOPNOTSUPP;
      obstacle = is_absent ? "the system has no such counters" : std::strerror(errno);
    }
  }
}

Counters::~Counters() {
  for (const auto& [name, counter] : counters_) close(counter.file);
}

Counters::Reading Counters::reading_of(int file) {
  Reading reading;
  return read(file, &reading, sizeof reading) == sizeof reading ? reading : Reading{};
}

void Counters::start() {
  for (auto& [name, counter] : counters_) counter.at_start = reading_of(counter.file);
}

std::map<std::string, double> Counters::counts() const {
  std::map<std::string, double> counts;
  for (const auto& [name, counter] : counters_) {
    const Reading now = reading_of(counter.file);
    const Reading& then = counter.at_start;
    if (now.running > then.running && now.running - then.running >= now.enabled - then.enabled) {
      counts[name] = static_cast<double>(now.count - then.count);
    }
  }
  return counts;
}

PowerMeter::PowerMeter(const std::filesystem::path& root) {
  namespace fs = std::filesystem;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(root / "sys/class/powercap", absent)) {
    const fs::path& zone = entry.path();
    // AMD's have this name too. Other zones are parts of a package, or the same one again.
    if (!zone.filename().string().starts_with("intel-rapl:") ||
        !first_line(zone / "name").starts_with("package")) {
      continue;
    }
    packages_.push_back({zone / "energy_uj", number_in(zone / "max_energy_range_uj").value_or(0)});
    if (!number_in(packages_.back().file)) obstacle = "only root may read RAPL";
  }
  if (packages_.empty()) obstacle = "the system has no RAPL";
  if (!obstacle.empty()) packages_.clear();
}

void PowerMeter::start() {
  for (Package& package : packages_) package.at_start = number_in(package.file).value_or(0);
  start_ = std::chrono::steady_clock::now();
}

double PowerMeter::watts() const {
  double microjoules = 0;
  for (const Package& package : packages_) {
    const double used = number_in(package.file).value_or(0) - package.at_start;
    microjoules += used < 0 ? used + package.range : used;
  }
  return 1e-6 * microjoules /
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::string describe_unmeasured() {
  std::vector<std::string> parts;
  if (const Counters counters; !counters.obstacle.empty()) {
    parts.push_back("instructions and cache misses, since " + counters.obstacle);
  }
  if (const PowerMeter meter; !meter.obstacle.empty()) {
    parts.push_back("energy, since " + meter.obstacle);
  }
  return join(parts, "; ");
}

}  // namespace hotloop
