// What is timed, shown with clocks that the tests advance.
#include <gtest/gtest.h>
#include <linux/perf_event.h>
#include <unistd.h>

#include <atomic>
#include <set>
#include <thread>

#include "drivers/bench/benchmark_flags.hpp"
#include "drivers/bench/scaling.hpp"
#include "drivers/engine/experiment.hpp"
#include "drivers/engine/player.hpp"
#include "drivers/engine/watch.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

// Only its steps advance the clock, and each leaves a letter in the log.
struct Scripted : Workload {
  void restore(Index /*batch*/, const Contender& /*by*/) override { step('r', 1000); }
  void run(const Contender& /*by*/) override {
    step('K', 1);
    ++runs;
  }
  [[nodiscard]] Measure check() const override {
    log += 'c';
    return runs == wrong_run ? Measure::violation("wrong") : Measure{};
  }
  [[nodiscard]] std::size_t digest() const override {
    return runs == wrong_run || runs == odd_run ? runs : 0;
  }

  void step(char letter, double seconds) {
    log += letter;
    now += seconds;
  }

  int runs = 0;
  int wrong_run = -1;
  int odd_run = -1;  // right, with other bits
  double now = 0;
  mutable std::string log;
};

class Timing : public testing::Test {
 protected:
  Timing() {
    instruments.stopwatch = [&](const std::function<void()>& work) {
      const double start = scripted.now;
      work();
      return scripted.now - start;
    };
  }

  BenchmarkFlags starts_google_benchmark{{}};
  Scripted scripted;
  Contender contender = our_variant("scalar");
  Seating seating{{binding_of_this_thread()}, Seating::ours};
  Instruments instruments;
};

TEST_F(Timing, TimesOneCallOnFreshAndVariedInput) {
  std::set<double> last_entries;
  contender.f64.lu = [&](Index m, Index n, double* a, Index lda, std::int32_t* pivots) {
    scripted.now += 1;
    last_entries.insert(a[n * n - 1]);
    return hotloop_lu_f64(m, n, a, lda, pivots);
  };
  const Kernel& lu = kernel_named("lu");
  const std::unique_ptr<Workload> workload = lu.workload.make({&lu, "f64", {8, 0}});
  const Slice slice = Player(contender, *workload, seating, instruments).time({HUGE_VAL, 20'000});
  EXPECT_EQ(slice.seconds, slice.calls);
  // Had any call got a factored matrix, there would be more.
  EXPECT_EQ(std::ssize(last_entries), workload->calls_per_batch * workload->distinct_batches);
  EXPECT_GE(last_entries.size(), 4096);
  EXPECT_GE(workload->calls_per_batch, 256);  // to each reading of the clock
}

TEST_F(Timing, RestoringCheckingAndWarmingUpStayOutOfTheTime) {
  scripted.calls_per_batch = 4;
  scripted.odd_run = 3;
  const Slice slice = Player(contender, scripted, seating, instruments).time({2.5});
  EXPECT_EQ(slice.calls, 12);
  EXPECT_EQ(slice.seconds, 3);
  EXPECT_EQ(scripted.log, "rKcrKrKcrK");  // in full only where the bits are new
  EXPECT_DOUBLE_EQ(slice.figures.at("cycles"), 0.25 * 1e9 * slice.figures.at("clock_ghz"));
}

TEST_F(Timing, AFirstCallThatTouchesNewMemoryIsNotTimed) {
  struct Growing : Scripted {
    void run(const Contender& by) override {
      now += runs == 0 ? 1e-3 : 0;
      if (runs == 0) std::ranges::fill(arrays.output<char>(1 << 20), 1);
      now -= 1 - 0.01;
      Scripted::run(by);
    }
  } growing;
  instruments.stopwatch = [&](const std::function<void()>& work) {
    const double start = growing.now;
    work();
    return growing.now - start;
  };
  EXPECT_NEAR(Player(contender, growing, seating, instruments).time({0, 1, false}).seconds, 0.01,
              1e-9);
  EXPECT_EQ(growing.runs, 2);
}

TEST_F(Timing, AWrongAnswerShowsInWhicheverBatchItIs) {
  scripted.distinct_batches = 2;
  for (int wrong = 1; wrong <= 7; ++wrong) {
    scripted.runs = 0;
    scripted.wrong_run = wrong;
    Player player(contender, scripted, seating, instruments);
    player.try_every_input();
    player.time({3});
    EXPECT_EQ(player.worst.passed(), wrong > 2 + 1 + 3) << wrong;  // trial, warm-up and slice
  }
}

TEST(Digest, ShowsEveryBit) {
  std::vector<unsigned char> bytes(800, 7);
  std::set<std::size_t> digests{digest_of(bytes)};
  for (unsigned char& byte : bytes) {
    for (int bit = 0; bit < 8; ++bit) {
      byte ^= 1 << bit;  // and left so, as when a fault spreads
      digests.insert(digest_of(bytes));
    }
  }
  EXPECT_EQ(digests.size(), 1 + 8 * bytes.size());
}

TEST(SharedArrays, OthersSeeTheSameMemoryAndCannotWriteToAnInput) {
  SharedArrays maker({});
  const auto output = maker.output<int>(3);
  maker.input<int>(2, [](int* data) { data[1] = 7; });
  SharedArrays other(maker.ids());
  other.output<int>(3)[2] = 5;
  const auto input = other.input<int>(2, [](int*) { FAIL(); });
  EXPECT_EQ(output[2], 5);
  EXPECT_EQ(input[1], 7);
  EXPECT_DEATH(const_cast<volatile int&>(input[1]) = 8, "");
}

TEST(SharedArrays, OthersGetTheHugePagesToo) {
  const auto mapped = [] {
    const std::string maps = read_file("/proc/self/smaps_rollup");
    const std::size_t at = maps.find("ShmemPmdMapped:");
    return at == std::string::npos ? 0 : std::stol(maps.substr(at + 15));
  };
  constexpr Index kBytes = 5 << 20;
  SharedArrays maker({});
  const auto output = maker.output<char>(kBytes);
  std::fill(output.begin(), output.end(), 1);
  maker.move_to_huge_pages();
  ASSERT_EQ(std::count(output.begin(), output.end(), 1), kBytes);
  const long own = mapped();
  if (own == 0) GTEST_SKIP() << "the system gives none";
  SharedArrays other(maker.ids());
  const auto shared = other.output<char>(kBytes);
  EXPECT_EQ(std::count(shared.begin(), shared.end(), 1), kBytes);
  EXPECT_GT(mapped(), own);
}

void spin(double seconds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (std::chrono::steady_clock::now() < end) continue;
}

TEST(Watch, SeesAnotherThreadOnItsCpu) {
  const Cpus before = binding_of_this_thread();
  set_binding({before.front()});
  std::atomic<bool> is_over = false;
  std::thread rival([&] {
    while (!is_over) continue;
  });
  const Watch watch(false);
  spin(0.1);
  EXPECT_TRUE(watch.saw_disturbance());
  is_over = true;
  rival.join();
  set_binding(before);
}

TEST(Watch, DoesNotTakeSleepForADisturbance) {
  bool was_ever_calm = false;
  for (int attempt = 0; attempt < 200 && !was_ever_calm; ++attempt) {
    const Watch watch(false);
    usleep(5000);
    was_ever_calm = !watch.saw_disturbance();
  }
  EXPECT_TRUE(was_ever_calm);
}

TEST(Meters, CountWhatLaterThreadsDo) {
  Counters counters({{"faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS}});
  if (!counters.obstacle.empty()) GTEST_SKIP() << counters.obstacle;
  const auto touch = [](Index pages) {
    SharedArrays arrays({});
    for (char& byte : arrays.output<char>(pages * getpagesize())) byte = 1;
  };
  touch(300);
  counters.start();
  std::thread(touch, 100).join();
  EXPECT_GE(counters.counts().at("faults"), 100);
  EXPECT_NE(Counters({{"none", PERF_TYPE_SOFTWARE, 9999}}).obstacle, "");
}

TEST_F(Program, PowerIsOfEachPackageOnceAndOutlastsAWrap) {
  EXPECT_EQ(PowerMeter(folder).obstacle, "the system has no RAPL");
  const auto set = [&](const std::string& zone, const std::string& name, const std::string& count) {
    write("sys/class/powercap/" + zone + "/name", name);
    write("sys/class/powercap/" + zone + "/max_energy_range_uj", "9000000");
    write("sys/class/powercap/" + zone + "/energy_uj", count);
  };
  const auto set_all = [&](const std::string& first, const std::string& others) {
    set("intel-rapl:0", "package-0", first);
    set("intel-rapl:1", "package-1", others);
    set("intel-rapl:1:0", "core", others);
    set("intel-rapl-mmio:0", "package-0", others);
  };
  set_all("8500000", "0");
  PowerMeter meter(folder);
  double watts = 0;
  double inner = 0;
  const double outer = seconds_taken([&] {
    meter.start();
    inner = seconds_taken([&] {
      set_all("500000", "2000000");
      usleep(20'000);
    });
    watts = meter.watts();
  });
  EXPECT_GE(watts, 3 / outer);
  EXPECT_LE(watts, 3 / inner);
  set("intel-rapl:1", "package-1", "");
  EXPECT_EQ(PowerMeter(folder).obstacle, "only root may read RAPL");
}

TEST(Scaling, IsRelativeToTheFewestThreadsThatWereRight) {
  Scaling scaling;
  const auto annotated = [&](const std::string& variant, int threads, int granted, double seconds) {
    Json rows = Json::array({{{"run_name", "lu/" + variant + "/threads:" + std::to_string(threads)},
                              {"threads", threads},
                              {"threads_granted", granted},
                              {"error_occurred", seconds == 0},
                              {"real_time", seconds},
                              {"time_unit", "s"},
                              {"gflop_per_second", 1}}});
    scaling.annotate(rows);
    return rows[0];
  };
  EXPECT_FALSE(annotated("avx2", 1, 1, 0).contains("speedup"));
  EXPECT_EQ(annotated("avx2", 2, 2, 12)["speedup"], 1);
  EXPECT_EQ(annotated("scalar", 4, 4, 50)["speedup"], 1);
  const Json eight = annotated("avx2", 8, 8, 4);
  EXPECT_EQ(eight["baseline_threads"], 2);
  EXPECT_EQ(eight["speedup"], 3);
  EXPECT_EQ(eight["efficiency"], 0.75);
  EXPECT_EQ(annotated("avx2", 16, 8, 4)["efficiency"], 0.75);
}

}  // namespace
}  // namespace hotloop
