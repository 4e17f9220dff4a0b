#include "drivers/check/node_run.hpp"

#include <sys/resource.h>

#include <numeric>
#include <set>
#include <thread>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/check/interruption.hpp"
#include "drivers/check/memory_plan.hpp"
#include "drivers/engine/drill.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/processor_model.hpp"
#include "drivers/machine/settings.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Each worker takes two of them, and the usual limit is 1024.
void allow_many_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

double memory_of_workers(const std::vector<Programme>& programmes, std::size_t cpus) {
  constexpr double kPerProcess = 8 << 20;
  constexpr double kLeastPerExercise = 512 << 10;  // a small one has many systems
  double bytes = kPerProcess;
  for (const Programme& programme : programmes) {
    bytes += kPerProcess * (programme.contender.is_peer ? 8 : 1);
    for (const Exercise& one : programme.exercises) {
      const Configuration& given = one.configuration;
      bytes += std::max(given.kernel->workload.memory_needed(given), kLeastPerExercise);
    }
  }
  return bytes * static_cast<double>(cpus);
}

}  // namespace

NodeRun::NodeRun(const CheckRequest& request, const std::vector<Programme>& programmes,
                 std::string host, double memory)
    : request_(request),
      start_(machine_seconds()),
      host_{std::move(host)},
      incidents_(request, seats_, host_.host, start_),
      calendar_(request.seconds),
      seconds_run_(cpus_.size()),
      seconds_lost_(cpus_.size()),
      seed_(request.seed) {
  if (!Topology::here().is_real()) {
    throw Refusal("hwloc's topology is made up, so no worker can be pinned");
  }
  host_.inventory = {.processor = processor_model().name,
                     .memory = installed_memory(),
                     .instruction_set = resolve_variant("best")};
  const Anonymizer anonymizer(request.bench.host_label);
  for (const auto& [name, value] : node_settings(cpus_))
    host_.settings[name] = anonymizer.text(value);
  std::vector<Seat> seats;
  for (const int cpu : cpus_) seats.push_back(seats_.at(cpu));
  host_.seat(cpus_, seats_);
  // A guest that is shown both threads of a core has them to itself.
  std::set<int> cores;
  for (const auto& [cpu, seat] : seats_) cores.insert(seat.core);
  may_share_cores_ = host_.is_virtual() && cores.size() == seats_.size();

  const double needed = memory_of_workers(programmes, cpus_.size());
  if (needed > memory) {
    throw Refusal("the check needs {} of memory, and {} is left", format_bytes(needed),
                  format_bytes(memory));
  }
  const std::vector<MemoryPart> parts =
      plan_memory(seats, memory - needed, request.memory_share, domain_memory);
  for (const MemoryPart& part : parts) host_.memory_tested += std::floor(part.bytes);

  allow_many_files();
  const Patience patience = request.bench.patience;
  for (const Programme& programme : programmes) {
    crews_.emplace_back(programme, cpus_, patience);
    for (const Exercise& one : programme.exercises) {
      if (one.is_rated) measured_.push_back({{one.rate_name(), one.contender, 0, {}, {}}});
    }
  }
  crews_.emplace_back(Programme{{resolve_variant("best")}, {}}, cpus_, patience, parts);
  measured_.push_back({{kMemoryRate, resolve_variant("best"), 0, {}, {}}});
  for (Measured& one : measured_) one.widths = one.by_cpu = std::vector<History>(cpus_.size());
  for (Crew& crew : crews_) collect(crew, patience.for_loading());
}

std::vector<Json> NodeRun::collect(Crew& crew, double seconds) {
  std::vector<Json> answers = crew.collect(seconds);
  const std::vector<Exercise>& exercises = crew.programme.exercises;
  for (std::size_t i = 0; i < cpus_.size(); ++i) {
    if (std::optional<Failure> failure = crew.news_of(i); failure && was_interrupted == 0) {
      // Somebody else's doing, such as the out-of-memory killer's.
      if (failure->signal == SIGKILL) failure->kind = "cannot_run";
      incidents_.note({cpus_[i], *failure, &crew.programme, nullptr, machine_seconds()}, seed_);
    }
    if (answers[i].is_null()) continue;
    host_.answers += answers[i]["answers"].get<std::int64_t>();
    host_.kernel_seconds += answers[i]["in_kernels"].get<double>();
    std::vector<Json> wrong = answers[i]["wrong"];
    std::ranges::sort(wrong, {}, [](const Json& one) { return one["at"].get<double>(); });
    for (const Json& one : wrong) {
      const Exercise* exercise = exercises.empty() ? nullptr : &exercises[one["exercise"]];
      incidents_.note({cpus_[i],
                       {"wrong_answer", one["what"]},
                       &crew.programme,
                       exercise,
                       one["at"],
                       one["count"]},
                      seed_);
    }
  }
  return answers;
}

void NodeRun::reseed(std::int64_t seed) {
  seed_ = seed;
  for (Crew& crew : crews_) {
    if (crew.programme.exercises.empty()) continue;
    crew.send({{"seed", seed}});
    const std::vector<Json> answers = collect(crew, request_.bench.patience.for_batch(0, 0));
    if (!crew.programme.contender.is_peer) compare_digests(crew, answers);
  }
}

// A core that always drops the same low bit agrees with itself, and passes the tolerance.
void NodeRun::compare_digests(const Crew& crew, const std::vector<Json>& answers) {
  const std::vector<Exercise>& exercises = crew.programme.exercises;
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    std::map<std::string, std::map<std::size_t, Cpus>> by_caches;
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      if (answers[i].is_null() || answers[i]["digests"][index].is_null()) continue;
      by_caches[answers[i]["caches"].dump()][answers[i]["digests"][index]].push_back(cpus_[i]);
    }
    for (const auto& [caches, by_digest] : by_caches) {
      for (const auto& [digest, group] : by_digest) {
        // Where no side is the larger, both are named.
        const auto rival = std::ranges::find_if(by_digest, [&, own = &group](const auto& other) {
          return &other.second != own && other.second.size() >= own->size();
        });
        if (rival == by_digest.end()) continue;
        const Failure failure{
            "wrong_answer", "the same input gave other bits on CPU " + format_cpus(rival->second)};
        for (const int cpu : group) {
          incidents_.note({cpu,
                           failure,
                           &crew.programme,
                           &exercises[index],
                           machine_seconds(),
                           1,
                           {rival->second.front()}},
                          seed_);
        }
      }
    }
  }
}

Host NodeRun::run(double seconds, bool is_last) {
  constexpr std::size_t kFewestPeriods = 6;
  const double end = machine_seconds() + seconds;
  while (was_interrupted == 0 && (calendar_.spans.size() < kFewestPeriods ||
                                  machine_seconds() + calendar_.next_cycle_seconds() / 2 < end)) {
    run_cycle();
  }
  if (is_last && was_interrupted == 0) {
    crews_.back().send({{"finish", true}});
    collect(crews_.back(), request_.bench.patience.for_batch(0, 0));
  }
  return record();
}

// As a cycle grows, the rated exercises get the time, since they are the ones that heat a core.
std::vector<double> NodeRun::seconds_of_exercises(const Crew& crew) const {
  constexpr double kRatedWeight = 4;
  constexpr double kMostForUnrated = 0.08;
  const double cycle = calendar_.next_cycle_seconds();
  const double for_memory = request_.memory_share > 0 ? 0.15 * cycle : std::min(0.15 * cycle, 0.03);
  const std::vector<Exercise>& exercises = crew.programme.exercises;
  if (exercises.empty()) return {for_memory};
  const auto contenders = static_cast<double>(crews_.size() - 1);
  const double whole = (cycle - for_memory) / contenders;
  const auto rated = static_cast<double>(std::ranges::count(exercises, true, &Exercise::is_rated));
  const double unrated = static_cast<double>(exercises.size()) - rated;
  const double brief = std::min(whole / (kRatedWeight * rated + unrated),
                                kMostForUnrated / contenders / std::max(unrated, 1.0));
  std::vector<double> seconds;
  seconds.reserve(exercises.size());
  for (const Exercise& one : exercises) {
    seconds.push_back(one.is_rated ? (whole - unrated * brief) / rated : brief);
  }
  return seconds;
}

void NodeRun::run_cycle() {
  std::vector<std::vector<Json>> answers;
  for (Crew& crew : crews_) {
    // Until all have been told, none may take the CPU from this process.
    const double start = machine_seconds() + 2e-4 + 2e-5 * static_cast<double>(cpus_.size());
    std::vector<double> ends = seconds_of_exercises(crew);
    ends[0] += start;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    crew.send({{"start", start}, {"ends", ends}, {"watches_width", may_share_cores_}});
    answers.push_back(collect(crew, request_.bench.patience.for_batch(0, 0) + 1));
    // In case no worker is left to take that long.
    std::this_thread::sleep_for(std::chrono::duration<double>(ends.back() - machine_seconds()));
  }
  const std::size_t period = calendar_.advance();
  auto of_crew = answers.begin();
  for (const Crew& crew : crews_) keep_rates(crew, *of_crew++, period);
  host_.times.resize(period + 1);
  host_.times.back() = to_four_digits(machine_seconds() - start_);
}

void NodeRun::keep_rates(const Crew& crew, const std::vector<Json>& answers, std::size_t period) {
  const std::vector<Exercise>& exercises = crew.programme.exercises;
  // While one CPU does other work, those that share its core or its memory have an easier time.
  const std::vector<int>& shared = exercises.empty() ? host_.cpus.domain : host_.cpus.core;
  std::map<int, double> sharers;
  for (const int group : shared) ++sharers[group];
  for (std::size_t index = 0; index < std::max<std::size_t>(exercises.size(), 1); ++index) {
    std::set<int> disturbed;
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      const double seconds = answers[i].is_null() ? 0 : answers[i]["seconds"][index].get<double>();
      const double lost = answers[i].is_null() ? 0 : answers[i]["lost"][index].get<double>();
      seconds_run_[i] += seconds;
      seconds_lost_[i] += lost;
      // One of many makes little difference.
      const double borne = kMostTimeLost * seconds * std::max(sharers[shared[i]] / 2, 1.0);
      if (answers[i].is_null() || (lost > borne && sharers[shared[i]] > 1))
        disturbed.insert(shared[i]);
    }
    if (!exercises.empty() && !exercises[index].is_rated) continue;
    const std::string name = exercises.empty() ? kMemoryRate : exercises[index].rate_name();
    Measured& measured =
        *std::ranges::find(measured_, name, [](const Measured& one) { return one.rate.name; });
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      if (disturbed.contains(shared[i])) continue;
      measured.by_cpu[i].add(period, answers[i]["rates"][index]);
      measured.widths[i].add(period, answers[i]["widths"][index]);
    }
  }
}

// A core's width is judged as its rate is: against the widest of its kind, and against its past.
std::vector<double> NodeRun::shares_of_other_guests() const {
  const std::vector<double>& spans = calendar_.spans;
  std::map<int, double> full_by_kind;
  for (const Measured& measured : measured_) {
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      double& full = full_by_kind[host_.cpus.kind[i]];
      full = std::max(full, measured.widths[i].level(spans));
    }
  }
  std::vector<double> shares(cpus_.size());
  for (const Measured& measured : measured_) {
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      const History& width = measured.widths[i];
      if (width.level(spans) == 0) continue;
      const double left =
          std::min(width.level(spans) / full_by_kind[host_.cpus.kind[i]], width.kept(spans));
      shares[i] = std::max(shares[i], std::round(1e3 * (1 - left)) / 1e3);
    }
  }
  return shares;
}

Host NodeRun::record() const {
  constexpr double kBusyLoad = 0.25;
  Host host = host_;
  host.seconds = to_four_digits(machine_seconds() - start_);
  host.incidents = incidents_.all();
  host.cpus.shared = shares_of_other_guests();
  for (const auto& [cpu, load] : load_.loads()) {
    if (load < kBusyLoad || !seats_.contains(cpu)) continue;
    host.neighbours.push_back({cpu, seats_.at(cpu).core, seats_.at(cpu).domain});
  }
  for (std::size_t i = 0; i < cpus_.size(); ++i) {
    host.cpus.lost[i] =
        seconds_run_[i] > 0 ? std::round(1e3 * seconds_lost_[i] / seconds_run_[i]) / 1e3 : 0;
  }
  for (const Measured& measured : measured_) {
    Rate& rate = host.rates.emplace_back(measured.rate);
    rate.over_time.resize(host.times.size());
    std::vector<bool> was_measured(host.times.size());
    for (std::size_t i = 0; i < cpus_.size(); ++i) {
      const History& history = measured.by_cpu[i];
      rate.by_cpu.push_back(to_four_digits(history.level(calendar_.spans)));
      for (std::size_t period = 0; period < host.times.size(); ++period) {
        const double own = history.at(period);
        rate.over_time[period] += own > 0 ? own : rate.by_cpu.back();
        if (own > 0) was_measured[period] = true;
      }
      if (rate.name == kMemoryRate) continue;  // what one CPU gets of that, another goes without
      host.cpus.kept[i] =
          std::min(host.cpus.kept[i], to_four_digits(history.kept(calendar_.spans)));
    }
    for (std::size_t period = 0; period < host.times.size(); ++period) {
      rate.over_time[period] = was_measured[period] ? to_four_digits(rate.over_time[period]) : 0;
    }
  }
  host.add_up();
  return host;
}

}  // namespace hotloop
