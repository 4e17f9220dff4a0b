// What is timed, shown with clocks that the tests advance.
#include <gtest/gtest.h>

#include <set>

#include "drivers/bench/results.hpp"
#include "drivers/bench/runner.hpp"

namespace hotloop {
namespace {

// Only its steps advance the clock, and each leaves a letter in the log.
struct Scripted : Workload {
  void restore(Index /*batch*/, const Contender& /*by*/) override { step('r', 1000); }
  void run(const Contender& /*by*/) override { step('K', seconds_per_batch); }
  [[nodiscard]] Measure check() const override { return {}; }
  [[nodiscard]] std::size_t digest() const override { return 0; }

  void step(char letter, double seconds) {
    log += letter;
    now += seconds;
  }

  double seconds_per_batch = 1;
  double now = 0;
  std::string log;
};

class Timing : public testing::Test {
 protected:
  // The rows of one repetition of `workload`.
  Json rows_of(Workload& workload, int threads, const std::string& min_time,
               Group& group = alone()) {
    const BenchmarkFlags flags({"--benchmark_repetitions=1", "--benchmark_min_time=" + min_time});
    const Stopwatch stopwatch = [&](const std::function<void()>& work) {
      const double start = scripted.now;
      work();
      return scripted.now - start;
    };
    Json rows;
    Runner(flags, group, stopwatch).run(experiment(threads), workload, [&](Json all) {
      rows = std::move(all);
    });
    return rows;
  }

  Experiment experiment(int threads) {
    return {{&kernel, "f64", {8}}, threads, Placement::compact, {&contender}};
  }

  // Timing binds this thread, and later tests' children would inherit that.
  void TearDown() override { Topology::here().bind_this_thread(Topology::here().cpus()); }

  Kernel kernel = kernel_named("lu");
  Scripted scripted;
  Contender contender = our_variant("scalar");
};

TEST_F(Timing, TimesOneCallOnFreshAndVariedInput) {
  std::set<double> last_entries;
  contender.f64.lu = [&](Index m, Index n, double* a, Index lda, std::int32_t* pivots) {
    scripted.now += 1;
    last_entries.insert(a[n * n - 1]);
    return hotloop_lu_f64(m, n, a, lda, pivots);
  };
  const std::unique_ptr<Workload> workload = experiment(1).prepare();
  EXPECT_DOUBLE_EQ(seconds_of(rows_of(*workload, 1, "20000x")[0]), 1);
  // Had any call got a factored matrix, there would be more.
  EXPECT_EQ(std::ssize(last_entries), workload->calls_per_batch * workload->distinct_batches);
  EXPECT_GE(last_entries.size(), 4096);
  EXPECT_GE(workload->calls_per_batch, 256);  // to each reading of the clock
}

TEST_F(Timing, RestoringStaysOutOfTheTime) {
  scripted.calls_per_batch = 4;
  EXPECT_DOUBLE_EQ(seconds_of(rows_of(scripted, 1, "12x")[0]), 0.25);
  EXPECT_EQ(scripted.log, "rKrKrKrK");
}

// The calling thread uses next to no CPU time here, as when it waits for its team.
TEST_F(Timing, RatesAndIterationCountsComeFromWallTime) {
  kernel.cost = [](const Configuration&) { return Cost{.flops = 3e9, .bytes = 6e9}; };
  scripted.seconds_per_batch = 1.5;
  const Json row = rows_of(scripted, 2, "30")[0];
  EXPECT_GE(row["iterations"], 20);
  EXPECT_LE(row["iterations"], 40);
  EXPECT_DOUBLE_EQ(row["gflop_per_second"], 2);
  EXPECT_DOUBLE_EQ(row["gbyte_per_second"], 4);
}

TEST_F(Timing, AGroupsLoadSurroundsTheTimedCallsAndIsNotTimed) {
  // The others take one batch to come to each meeting, and time for two meetings longer.
  struct Others : Group {
    explicit Others(std::string& shared_log) : log(shared_log) {}
    bool meet(bool timing, const Work& load) override {
      log += timing ? "(" : "[";
      load();
      log += timing ? ")" : "]";
      return timing || meetings_left-- > 0;
    }
    std::string& log;
    int meetings_left = 2;
  } others(scripted.log);
  EXPECT_DOUBLE_EQ(seconds_of(rows_of(scripted, 1, "2x", others)[0]), 1);
  EXPECT_EQ(scripted.log, "rK(rK)rKrK(rK)[rK][rK][rK]");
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
