#include "drivers/engine/drill.hpp"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "drivers/engine/lap.hpp"
#include "drivers/engine/memory_test.hpp"
#include "drivers/engine/meters.hpp"
#include "drivers/engine/watch.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

// What has been seen since the last answer to the supervisor.
class Tally {
 public:
  explicit Tally(Channel& channel) : channel_(channel) {}

  void note_wrong(std::size_t exercise, const std::string& what) {
    const Json first{
        {"exercise", exercise}, {"what", what}, {"at", machine_seconds()}, {"count", 0}};
    Json& count = wrong_.try_emplace(exercise, first).first->second["count"];
    count = count.get<Index>() + 1;
  }

  void show_life() {
    constexpr double kSecondsBetween = 0.5;
    if (machine_seconds() < last_sign_ + kSecondsBetween) return;
    last_sign_ = machine_seconds();
    channel_.send("");
  }

  void send_with(Json answer) {
    answer.update({{"answers", std::exchange(answers, 0)},
                   {"in_kernels", std::exchange(in_kernels, 0)},
                   {"wrong", Json::array()}});
    for (const auto& [index, wrong] : std::exchange(wrong_, {})) answer["wrong"].push_back(wrong);
    channel_.send(to_text(answer, -1));
  }

  Index answers = 0;
  double in_kernels = 0;

 private:
  Channel& channel_;
  std::map<std::size_t, Json> wrong_;
  double last_sign_ = machine_seconds();
};

class KernelDrill {
 public:
  KernelDrill(const Json& exercise, std::size_t index, Index seed, const Contender& contender,
              Tally& tally)
      : index_(index), is_rated_(exercise["is_rated"]), contender_(contender), tally_(tally) {
    Configuration given{&kernel_named(exercise["kernel"]), exercise["precision"],
                        exercise["values"]};
    given.array_ids = SharedArrays::kUnshared;
    given.seed = seed;
    workload_ = given.kernel->workload.make(given);
    flops_ = given.kernel->cost(given).flops * static_cast<double>(workload_->calls_per_batch);
    seen_.resize(workload_->distinct_batches);
    run_batch();
  }

  // Null if the first answer was wrong.
  [[nodiscard]] Json first_digest() const {
    const auto& [digest, seen] = *seen_[0].begin();
    return seen.fault.empty() ? Json(digest) : Json();
  }

  // In GFLOP/s.
  Lap run_until(double end, bool watches_width) {
    constexpr double kLapSeconds = 2e-3;
    std::vector<Lap> laps;
    do {
      if (!is_rated_) {
        run_batch();
        continue;
      }
      const Watch watch(false);
      double seconds = 0;
      double flops = 0;
      double width = watches_width ? core_width() : 0;
      const double lap_end = machine_seconds() + kLapSeconds;
      do {
        seconds += run_batch();
        flops += flops_;
        if (watches_width) width = std::min(width, core_width());
      } while (machine_seconds() < lap_end);
      if (!watch.saw_disturbance()) laps.push_back({flops / seconds / 1e9, width});
    } while (machine_seconds() < end);
    return typical_lap(std::move(laps));
  }

 private:
  struct Seen {
    std::string fault;  // empty if it passed
    Index times = 0;
  };

  double run_batch() {
    const Index batch = next_batch_++ % workload_->distinct_batches;
    workload_->restore(batch, contender_);
    const double seconds = seconds_taken([&] { workload_->run(contender_); });
    if (const char* shortage = contender_.is_peer ? nullptr : hotloop_shortage()) {
      throw Refusal("the kernels could not have their {}", shortage);
    }
    judge(seen_[batch]);
    tally_.answers += workload_->calls_per_batch;
    tally_.in_kernels += seconds;
    tally_.show_life();
    return seconds;
  }

  void judge(std::map<std::size_t, Seen>& known) {
    constexpr std::size_t kMostKnown = 16;  // a peer's bits may differ every time
    const auto [found, is_new] = known.try_emplace(workload_->digest());
    Seen& seen = found->second;
    if (const Measure measure = is_new ? workload_->check() : Measure(); !measure.passed()) {
      seen.fault = measure.describe();
    }
    // Our kernels repeat themselves exactly, so a flipped bit shows even if it is within tolerance.
    const auto is_rival = [&](const auto& other) {
      return &other.second != &seen && other.second.fault.empty() &&
             other.second.times > seen.times;
    };
    if (!seen.fault.empty()) {
      tally_.note_wrong(index_, seen.fault);
    } else if (!contender_.is_peer && std::ranges::any_of(known, is_rival)) {
      tally_.note_wrong(index_, "the same input gave other bits than before");
    }
    ++seen.times;
    if (known.size() > kMostKnown) known.erase(found);
  }

  std::size_t index_;
  bool is_rated_;
  const Contender& contender_;
  Tally& tally_;
  std::unique_ptr<Workload> workload_;
  double flops_ = 0;
  Index next_batch_ = 0;
  std::vector<std::map<std::size_t, Seen>> seen_;  // for each batch, by digest
};

class MemoryDrill {
 public:
  MemoryDrill(double bytes, int domain, Tally& tally) : test_(bytes, domain), tally_(tally) {
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // before anybody's job
    sweep_until(1);
  }

  void sweep_until(Index sweeps) {
    while (test_.sweeps_done() < sweeps) step();
  }

  // In GB/s, read and written. All of the time counts, since the CPUs share what there is.
  double run_until(double end) {
    const double start = machine_seconds();
    double bytes = 0;
    do {
      step();
      bytes += 2 * MemoryTest::kStepBytes;
    } while (machine_seconds() < end);
    return bytes / (machine_seconds() - start) / 1e9;
  }

 private:
  void step() {
    if (const std::uint64_t bits = test_.step(); bits != 0) {
      tally_.note_wrong(0, fmt::format("the bits {:#x} were not read as they were written", bits));
    }
    tally_.show_life();
  }

  MemoryTest test_;
  Tally& tally_;
};

}  // namespace

double machine_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void serve_drill(const Json& task, const Contender& contender, Channel& channel) {
  // A scheduler signals every process of a job, and that must not look like a core's crash.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  Tally tally(channel);
  std::vector<KernelDrill> kernels;
  std::optional<MemoryDrill> memory;
  if (task.contains("memory_bytes")) memory.emplace(task["memory_bytes"], task["domain"], tally);
  tally.send_with(Json::object());

  while (const std::optional<std::string> text = channel.receive()) {
    const Json request = Json::parse(*text);
    Json answer = Json::object();
    if (request.contains("seed")) {
      kernels.clear();
      for (const Json& exercise : task.value("exercises", Json::array())) {
        kernels.emplace_back(exercise, kernels.size(), request["seed"], contender, tally);
        answer["digests"].push_back(kernels.back().first_digest());
      }
      answer["caches"] = {sysconf(_SC_LEVEL1_DCACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE),
                          sysconf(_SC_LEVEL3_CACHE_SIZE)};
    } else if (request.contains("ends")) {
      const double start = request["start"];
      std::this_thread::sleep_for(std::chrono::duration<double>(start - machine_seconds()));
      for (std::size_t i = 0; i < request["ends"].size(); ++i) {
        const double end = request["ends"][i];
        const Watch watch(false);
        Lap lap;
        answer["seconds"][i] = seconds_taken([&] {
          lap = memory ? Lap{memory->run_until(end)}
                       : kernels[i].run_until(end, request["watches_width"]);
        });
        answer["rates"][i] = lap.rate;
        answer["widths"][i] = lap.width;
        answer["lost"][i] = watch.seconds_lost();
      }
    } else if (memory) {
      memory->sweep_until(2);
    }
    tally.send_with(answer);
  }
}

}  // namespace hotloop
