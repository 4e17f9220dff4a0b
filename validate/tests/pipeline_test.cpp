// The pipeline by itself, on plain threads. Only its own atomics order what the tasks write, so
// ThreadSanitizer can judge them.
#include "core/pipeline.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <thread>
#include <vector>

#include "core/team_account.hpp"

namespace hotloop::kernels {
namespace {

using namespace std::chrono_literals;

constexpr Index kBlocks = 12;

class Pipelines : public testing::TestWithParam<int> {
 protected:
  // Each thread of the team walks `loops(worker)`.
  template <class Loops>
  void walk(const Loops& loops) const {
    std::vector<std::jthread> team;
    team.reserve(GetParam());
    for (int rank = 0; rank < GetParam(); ++rank) {
      team.emplace_back([&] {
        PipelineWorker worker(pipeline_);
        loops(worker);
      });
    }
  }

  static constexpr std::size_t kRoom = (kBlocks + 1) * kCacheLine;
  std::unique_ptr<void, void (*)(void*)> memory_{std::aligned_alloc(kCacheLine, kRoom), std::free};
  Arena arena_{static_cast<std::byte*>(memory_.get())};
  const Pipeline pipeline_{arena_, kBlocks};
};

TEST_P(Pipelines, AreMeasuredWithoutMemory) {
  Arena measure(nullptr);
  [[maybe_unused]] const Pipeline measured(measure, kBlocks);
  EXPECT_EQ(measure.used(), arena_.used());
  EXPECT_LE(arena_.used(), kRoom);
}

TEST_P(Pipelines, RunEachTaskOnceAndAfterAllOfItsBlocksEarlierStage) {
  constexpr Index kStages = 9;
  const auto parts = [](Index block, Index stage) { return 1 + (block + 3 * stage) % 5; };
  int runs[kBlocks][kStages][5]{};
  walk([&](PipelineWorker& worker) {
    for (Index stage = 0; stage < kStages; ++stage) {
      for (Index block = 0; block < kBlocks; ++block) {
        worker.stage(block, stage, parts(block, stage), [&](Index part) {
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
  walk([&](PipelineWorker& worker) {
    for (Index k = 0; k < kBlocks; ++k) {
      for (Index block = k + 1; block < kBlocks; ++block) {
        worker.stage(block, k, 1, [&](Index) {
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
  walk([&](PipelineWorker& worker) {
    for (Index block = 0; block < kBlocks; ++block) {
      worker.stage(block, 0, 1, [&](Index) {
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
  walk([&](PipelineWorker& worker) {
    worker.stage(0, 0, GetParam(), [&](Index) {
      ++started;
      while (started < GetParam()) std::this_thread::yield();
    });
  });
  EXPECT_EQ(started, GetParam());
}

TEST_P(Pipelines, SleepThroughALongWait) {
  const std::clock_t before = std::clock();
  walk([&](PipelineWorker& worker) {
    worker.stage(0, 0, 1, [](Index) { std::this_thread::sleep_for(200ms); });
    EXPECT_TRUE(pipeline_.await(0, 1));
  });
  // Under a sanitizer, starting each thread takes some of this.
  EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 10 + GetParam() * CLOCKS_PER_SEC / 100);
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
