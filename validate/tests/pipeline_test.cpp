// The pipeline and the crew, on plain threads. Only their own atomics order what the tasks write,
// so ThreadSanitizer can judge them.
#include "core/pipeline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <thread>
#include <vector>

#include "core/crew.hpp"
#include "core/numa.hpp"
#include "core/team_account.hpp"

namespace hotloop::kernels {
namespace {

using namespace std::chrono_literals;

constexpr Index kBlocks = 12;
constexpr Index kSeats = 7;

class Pipelines : public testing::TestWithParam<int> {
 protected:
  // Each thread of the team walks `loops()`.
  template <class Loops>
  void walk(const Loops& loops) const {
    std::vector<std::jthread> team;
    team.reserve(GetParam());
    for (int rank = 0; rank < GetParam(); ++rank) team.emplace_back(loops);
  }

  static constexpr std::size_t kRoom = (kBlocks + kSeats + 3) * kCacheLine;
  std::unique_ptr<void, void (*)(void*)> memory_{std::aligned_alloc(kCacheLine, kRoom), std::free};
  Arena arena_{static_cast<std::byte*>(memory_.get())};
  const Pipeline pipeline_{arena_, kBlocks};
  const Crew crew_{arena_, kSeats};
};

TEST_P(Pipelines, AreMeasuredWithoutMemory) {
  Arena measure(nullptr);
  [[maybe_unused]] const Pipeline measured(measure, kBlocks);
  [[maybe_unused]] const Crew measured_crew(measure, kSeats);
  EXPECT_EQ(measure.used(), arena_.used());
  EXPECT_LE(arena_.used(), kRoom);
}

TEST_P(Pipelines, RunEachTaskOnceAndAfterAllOfItsBlocksEarlierStage) {
  constexpr Index kStages = 9;
  const auto parts = [](Index block, Index stage) { return 1 + (block + 3 * stage) % 5; };
  int runs[kBlocks][kStages][5]{};
  walk([&] {
    for (Index stage = 0; stage < kStages; ++stage) {
      for (Index block = 0; block < kBlocks; ++block) {
        pipeline_.stage(block, stage, parts(block, stage), [&](Index part) {
          for (Index other = 0; stage > 0 && other < parts(block, stage - 1); ++other) {
            EXPECT_EQ(runs[block][stage - 1][other], 1);
          }
          std::this_thread::yield();
          ++runs[block][stage][part];
        });
      }
    }
  });
  for (Index block = 0; block < kBlocks; ++block) {
    for (Index stage = 0; stage < kStages; ++stage) {
      for (Index part = 0; part < 5; ++part) {
        EXPECT_EQ(runs[block][stage][part], part < parts(block, stage) ? 1 : 0);
      }
    }
  }
}

// As in a factorization, each block takes in every earlier one once that is finished.
TEST_P(Pipelines, ShowATaskWhatItAwaited) {
  std::vector<Index> values(kBlocks, 1);
  walk([&] {
    for (Index k = 0; k < kBlocks; ++k) {
      for (Index block = k + 1; block < kBlocks; ++block) {
        pipeline_.stage(block, k, 1, [&](Index) {
          EXPECT_TRUE(pipeline_.await(k, k));
          std::this_thread::yield();
          values[block] += values[k];
        });
      }
    }
  });
  for (Index block = 0; block < kBlocks; ++block) EXPECT_EQ(values[block], Index{1} << block);
}

TEST_P(Pipelines, FinishAfterABreakdownAndLeaveOutOnlyWhatFollowsIt) {
  constexpr Index kBroken = 5;
  std::vector<int> worked(kBlocks);
  walk([&] {
    for (Index block = 0; block < kBlocks; ++block) {
      pipeline_.stage(block, 0, 1, [&](Index) {
        if (block > 0 && !pipeline_.await(block - 1, 1)) return;
        worked[block] = 1;
        if (block == kBroken) pipeline_.break_down_at(block);
      });
    }
  });
  for (Index block = 0; block < kBlocks; ++block) {
    EXPECT_EQ(worked[block], block <= kBroken ? 1 : 0) << block;
    EXPECT_EQ(pipeline_.is_sound(block), block < kBroken) << block;
  }
}

// Each part waits for all the others, which only a team that shares them can finish.
TEST_P(Pipelines, ShareAStageAmongTheTeam) {
  std::atomic<int> started{0};
  walk([&] {
    pipeline_.stage(0, 0, GetParam(), [&](Index) {
      ++started;
      while (started < GetParam()) std::this_thread::yield();
    });
  });
  EXPECT_EQ(started, GetParam());
}

TEST_P(Pipelines, SleepThroughALongWait) {
  const std::clock_t before = std::clock();
  walk([&] {
    pipeline_.stage(0, 0, 1, [](Index) { std::this_thread::sleep_for(200ms); });
    EXPECT_TRUE(pipeline_.await(0, 1));
  });
  // Under a sanitizer, starting each thread takes some of this.
  EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 10 + GetParam() * CLOCKS_PER_SEC / 100);
}

// Each block has two stages, and the threads are of three nodes, of which one holds nothing.
TEST_P(Pipelines, GiveAThreadAnotherNodesBlockOnlyWhenItsOwnHasNoneLeft) {
  const auto home = [](Index block) { return static_cast<int>(block / 2 % 2); };
  for (Index block = 0; block < kBlocks; ++block) pipeline_.set_home(block, home(block));
  std::atomic<int> threads{0};
  int runs[kBlocks]{};
  walk([&] {
    const int node = (1 + threads++) % 3;
    std::vector<bool> is_own;
    pipeline_.own_blocks_first(node, [&](const auto& is_due) {
      for (Index task = 0; task < 2 * kBlocks; ++task) {
        const Index block = task % kBlocks;
        if (!is_due(block)) continue;
        pipeline_.stage(block, task / kBlocks, 1, [&](Index) {
          EXPECT_EQ(runs[block]++, task / kBlocks);
          is_own.push_back(home(block) == node);
          std::this_thread::yield();
        });
      }
    });
    EXPECT_TRUE(std::is_sorted(is_own.rbegin(), is_own.rend()));
  });
  for (const int count : runs) EXPECT_EQ(count, 2);
}

TEST(Nodes, OfAThreadAndOfItsMemoryAreKnown) {
  EXPECT_GE(node_of_this_thread(), 0);
  EXPECT_EQ(node_of_address(nullptr), Pipeline::kAnyNode);
  const int touched = 1;
  errno = 0;
  const int node = node_of_address(&touched);
  if (errno == EPERM || errno == ENOSYS) GTEST_SKIP() << "this system does not tell a page's node";
  EXPECT_GE(node, 0);
}

// Whether the seats are more than the threads or fewer.
TEST_P(Pipelines, LetACrewRunEachPartOnceBetweenItsLeadersSteps) {
  constexpr Index kLoops = 40;
  Index counts[kSeats]{};
  walk([&] {
    for (Index shift = 0; shift < kBlocks; ++shift) {
      const Index seats = 1 + 3 * shift % kSeats;
      pipeline_.stage(0, shift, seats, [&](Index seat) {
        crew_.work(shift, seat, seats, [&] {
          std::ranges::fill(counts, 0);
          for (Index loop = 1; loop <= kLoops; ++loop) {
            crew_.share(seats, [&](Index part) {
              ++counts[part];
              if (loop % 8 == part) std::this_thread::yield();
            });
            for (Index i = 0; i < kSeats; ++i) EXPECT_EQ(counts[i], i < seats ? loop : 0);
          }
        });
      });
    }
  });
}

// Each part waits for all the others, after the helpers have had time to fall asleep.
TEST_P(Pipelines, GiveEachSeatOfACrewAThread) {
  const Index seats = min(GetParam(), kSeats);
  std::atomic<int> started{0};
  walk([&] {
    pipeline_.stage(0, 0, seats, [&](Index seat) {
      crew_.work(0, seat, seats, [&] {
        std::this_thread::sleep_for(5ms);
        crew_.share(seats, [&](Index) {
          ++started;
          while (started < seats) std::this_thread::yield();
        });
      });
    });
  });
  EXPECT_EQ(started, seats);
}

// The share of 10 s in which calls of 1 ms of work get a team, if the team takes `wall(now)`.
template <class Wall>
double share_on_team(const Wall& wall) {
  TeamAccount account;
  TeamAccount::Duration on_team{};
  const TeamAccount::Clock::time_point begin{1h};
  for (auto now = begin; now < begin + 10s;) {
    if (!account.allows_team(now)) {
      now += 1ms;
      continue;
    }
    const auto end = now + wall(now - begin);
    if (account.wants_work_timed(now)) account.note_work(now, end, 1ms);
    account.note_region(now, end);
    on_team += end - std::exchange(now, end);
  }
  return std::chrono::duration<double>(on_team) / 10s;
}

TEST(TeamAccounts, KeepATeamThatGainsThoughItStallsAtTimes) {
  EXPECT_GE(share_on_team([](auto now) { return now % 100ms < 600us ? 12'000us : 600us; }), 1);
}

TEST(TeamAccounts, SeldomTryATeamThatLosesAndTakeItBackOnceItGains) {
  EXPECT_LT(share_on_team([](auto) { return 6ms; }), 0.02);
  EXPECT_GT(share_on_team([](auto now) { return now < 4s ? 6000us : 600us; }), 0.5);
}

INSTANTIATE_TEST_SUITE_P(Threads, Pipelines, testing::Values(1, 2, 5, 64),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace hotloop::kernels
