// Turns and their statistics, on made-up machines whose truth is known.
#include <gtest/gtest.h>

#include <cmath>
#include <list>

#include "drivers/bench/leads.hpp"
#include "drivers/bench/repetitions.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/engine/rounds.hpp"

namespace hotloop {
namespace {

struct ModelMachine {
  std::string log;
  double now = 0;
  std::function<double(double now)> slowness = [](double) { return 1.0; };
};

// Each slice is one call. It leaves its letter in the log, and a new process leaves a plus.
struct MadeUpLane : Lane {
  MadeUpLane(ModelMachine& on, char name, double call_seconds)
      : machine(on), letter(name), seconds(call_seconds) {}

  void launch() override {
    if (!std::exchange(is_running, true)) machine.log += '+';
  }
  bool get_ready() override {
    if (taken < fails_at) launch();
    return taken < fails_at;
  }
  std::optional<Slice> take(SliceRequest /*request*/) override {
    if (taken++ >= fails_at) return std::nullopt;
    machine.log += letter;
    const bool is_hit = is_disturbed(taken);
    const double time = seconds * machine.slowness(machine.now) * (is_hit ? 3 : 1);
    machine.now += time;
    return Slice{1, time, is_hit};
  }
  void finish() override { is_running = false; }

  ModelMachine& machine;
  char letter;
  double seconds;
  std::function<bool(int slice)> is_disturbed = [](int) { return false; };
  int fails_at = INT32_MAX;
  int taken = 0;
  bool is_running = false;
};

class Turns : public testing::Test {
 protected:
  void run(const std::vector<Lane*>& lanes, Length length, int rounds = 1, Group& group = alone()) {
    run_rounds(lanes, {.count = rounds, .length = length, .in_random_order = false}, group);
  }

  ModelMachine machine;
  MadeUpLane a{machine, 'a', 1e-3};
  MadeUpLane b{machine, 'b', 1.04e-3};
};

TEST_F(Turns, GoToAndFroInNewProcessesForEachRound) {
  run({&a, &b}, {3.9e-3}, 2);
  EXPECT_EQ(machine.log, "++abbaabba++abbaabba");
  EXPECT_EQ(b.repetitions.at(1).calls(), 4);
}

TEST_F(Turns, CancelADriftThatDwarfsTheDifference) {
  machine.slowness = [](double now) { return 1.5 + 0.5 * std::sin(now * 20); };
  run({&a, &b}, {0.04}, 5);
  for (int round = 0; round < 5; ++round) {
    EXPECT_NEAR(b.repetitions[round].seconds_per_call() / a.repetitions[round].seconds_per_call(),
                1.04, 0.002);
  }
}

TEST_F(Turns, AFarSlowerLaneDropsOutAndACompanionStaysToTheEnd) {
  b.seconds = 1;
  MadeUpLane probe(machine, 'p', 1e-6);
  probe.is_companion = true;
  run({&a, &b, &probe}, {2.9e-3});
  EXPECT_EQ(machine.log, "+++abppaap");
}

TEST_F(Turns, ADisturbedSliceIsTakenAgainAndDoesNotCount) {
  b.is_disturbed = [](int slice) { return slice <= 2; };
  run({&a, &b}, {1.9e-3});
  EXPECT_EQ(machine.log, "++abbbba");
  EXPECT_FALSE(b.repetitions[0].is_disturbed);
  EXPECT_DOUBLE_EQ(b.repetitions[0].seconds_per_call(), 1.04e-3);
}

TEST_F(Turns, OneThatStaysDisturbedSaysSoAtABoundedCost) {
  b.is_disturbed = [](int) { return true; };
  run({&a, &b}, {0.01}, 5);
  EXPECT_TRUE(std::ranges::all_of(b.repetitions, &Repetition::is_disturbed));
  EXPECT_TRUE(std::ranges::none_of(a.repetitions, &Repetition::is_disturbed));
  EXPECT_LT(machine.now, 0.4);
}

TEST_F(Turns, AFailureEndsOnlyItsOwnLane) {
  a.fails_at = 1;
  run({&a, &b}, {.calls = 3}, 2);
  EXPECT_EQ(std::ranges::count(machine.log, 'a'), 1);
  EXPECT_EQ(std::ranges::count(machine.log, 'b'), 6);
}

TEST_F(Turns, AGroupsLoadSurroundsTheTimedCallsAndIsNotTimed) {
  // The others take one slice to come to each meeting, and time for one meeting longer.
  struct Others : Group {
    explicit Others(std::string& shared_log) : log(shared_log) {}
    bool meet(bool timing, const Work& load) override {
      log += timing ? "(" : "[";
      load();
      log += timing ? ")" : "]";
      return timing || meetings_left-- > 0;
    }
    std::string& log;
    int meetings_left = 1;
  } others(machine.log);
  run({&a, nullptr, &b}, {.calls = 2}, 1, others);
  EXPECT_EQ(machine.log, "+(a)aa(a)()()+(b)bb(b)[+a][a]");
  EXPECT_EQ(a.repetitions.at(0).calls(), 2);
}

TEST(MeanRatio, HasStudentsInterval) {
  // With these, the mean's standard error is 1 / sqrt(count - 1) on the logarithmic scale.
  for (const auto& [count, t] : {std::pair{2, 12.7062}, {4, 3.1824}, {30, 2.0452}}) {
    std::vector<double> ratios(count, M_E);
    std::fill_n(ratios.begin(), count / 2, 1 / M_E);
    EXPECT_NEAR(std::log(*mean_ratio(ratios).high) * std::sqrt(count - 1), t, 1e-4);
  }
  EXPECT_NEAR(std::log(*mean_ratio({1 / M_E, 1, M_E}).high) * std::sqrt(3), 4.3027, 1e-4);
  EXPECT_FALSE(mean_ratio({2}).high);
}

TEST(MeanRatio, HoldsTheTruthNineteenTimesInTwenty) {
  Random random(14);
  int held = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::vector<double> ratios(5, 1.04);
    for (double& ratio : ratios) {
      for (int cause = 0; cause < 6; ++cause) ratio *= std::exp(random.uniform(-0.02, 0.02));
    }
    const Ratio found = mean_ratio(ratios);
    held += *found.low < 1.04 && 1.04 < *found.high ? 1 : 0;
  }
  EXPECT_NEAR(held, 3800, 45);
}

class Leads : public testing::Test {
 protected:
  // A negative time is of a disturbed repetition.
  const Json& enter(const std::string& name, int threads, const std::vector<double>& times) {
    Json& rows = all_rows.emplace_back(Json::array());
    for (const double time : times) {
      rows.push_back({{"name", name},
                      {"run_name", name + std::to_string(threads)},
                      {"run_type", "iteration"},
                      {"real_time", std::abs(time)},
                      {"time_unit", "s"},
                      {"disturbed", time < 0}});
    }
    aggregate(rows);
    experiments[threads].threads = threads;
    const Entrant& contender =
        contenders.try_emplace(name, Entrant{name, name.starts_with("peer")}).first->second;
    match.push_back({&experiments[threads], &contender, &rows});
    return typical_row(rows);
  }

  std::list<Json> all_rows;
  std::map<int, Experiment> experiments;
  std::map<std::string, Entrant> contenders;
  std::vector<Standing> match;
};

TEST_F(Leads, ComeFromPairsAndAreOverTheFastestPeerOnAnyFewerThreads) {
  enter("reference", 1, {10, 40, 20, 10, 30});
  const Json& one = enter("ours", 1, {1, 4, 2, -9, 3});
  enter("peer", 1, {2, 8, 4, 2, 6});
  const Json& two = enter("ours", 2, {0.5, 2, 1, 0.5, 1.5});
  enter("peer", 2, {3, 12, 6, 3, 9});
  add_leads(match);
  for (const std::string end : {"", "_low", "_high"}) {
    EXPECT_NEAR(one["over_reference" + end], 10, 1e-9);
    EXPECT_NEAR(two["over_fewer_threads" + end], 2, 1e-9);
    EXPECT_NEAR(two["lead" + end], 4, 1e-9);
  }
  EXPECT_EQ(two["rival"], "peer1");
  EXPECT_FALSE(one.contains("over_fewer_threads") || two.contains("over_reference"));
}

TEST_F(Leads, ADisturbedRowFeedsNone) {
  const Json& reference = enter("reference", 1, {-10, -10, 10});
  const Json& ours = enter("ours", 1, {1, 1, 1});
  enter("peer_a", 1, {5, 5, 5});
  enter("peer_b", 1, {-9, -9, -9});
  add_leads(match);
  EXPECT_EQ(reference["disturbed"], true);
  EXPECT_FALSE(ours.contains("over_reference") || ours.contains("lead") ||
               reference.contains("lead"));
}

}  // namespace
}  // namespace hotloop
