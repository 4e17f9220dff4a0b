// The emulation must expose the mistakes that a GPU would forgive most of the time.
#include <gtest/gtest.h>

#include <instructions.hpp>

#include <array>
#include <numeric>

namespace hotloop::cuda {
namespace {

constexpr int kThreads = 64;
using Row = std::array<int, kThreads>;

cudaError_t run(unsigned blocks, const std::function<void()>& kernel) {
  const cudaLaunchConfig_t launch{blocks, kThreads, sizeof(Row)};
  return cudaLaunchKernelExC(&launch, kernel);
}

// How many threads of 8 blocks read something else than what their partner wrote.
int misreadings(int partner, const std::function<void()>& between) {
  int wrong = 0;
  EXPECT_EQ(cudaSuccess, run(8, [&] {
              const int own = static_cast<int>(threadIdx.x);
              shared_memory<Row>()[own] = own;
              between();
              wrong += shared_memory<Row>()[own ^ partner] != (own ^ partner) ? 1 : 0;
            }));
  return wrong;
}

TEST(cuda_emulation, ExposesAMissingBarrier) {
  EXPECT_EQ(misreadings(32, __syncthreads), 0);
  EXPECT_GT(misreadings(32, __syncwarp), 0);
  EXPECT_EQ(misreadings(1, __syncwarp), 0);
  EXPECT_GT(misreadings(1, [] {}), 0);
}

TEST(cuda_emulation, DeliversACopyOnlyWhenItIsAwaited) {
  alignas(16) const std::array<int, 4> source{7, 7, 7, 7};
  std::vector<int> seen;
  const auto kernel = [&] {
    if (threadIdx.x > 0) return;
    Row& row = shared_memory<Row>();
    for (const int first : {0, 4}) {
      start_copy(&row[first], source.data());
      close_copies();
    }
    await_copies<1>();
    seen = {row[0], row[4]};
  };
  ASSERT_EQ(run(1, kernel), cudaSuccess);
  EXPECT_EQ(seen, (std::vector{7, -1}));
}

TEST(cuda_emulation, ExposesWhatIsReleasedTooEarly) {
  const auto stale_readings = [](bool is_early) {
    int stale = 0;
    for (int attempt = 0; attempt < 50; ++attempt) {
      int flag = 0;
      int data = 0;
      const auto kernel = [&] {
        if (threadIdx.x > 0) return;
        if (blockIdx.x == 0) {
          data = is_early ? 0 : 1;
          store_release(&flag, 1);
          data = 1;
          return;
        }
        while (load_acquire(&flag) == 0) continue;
        stale += 1 - data;
      };
      EXPECT_EQ(run(2, kernel), cudaSuccess);
    }
    return stale;
  };
  EXPECT_EQ(stale_readings(false), 0);
  EXPECT_GT(stale_readings(true), 0);
}

TEST(cuda_emulation, FailsALaunchThatWouldHang) {
  const int never = 0;
  EXPECT_EQ(cudaErrorLaunchFailure, run(1, [&] {
              while (load_acquire(&never) == 0) continue;
            }));
  EXPECT_EQ(cudaErrorLaunchFailure, run(1, [] {
              if (threadIdx.x % 2 == 0) __syncthreads();
            }));
  EXPECT_EQ(misreadings(32, __syncthreads), 0);
}

TEST(cuda_emulation, RunsUnderTheSanitizers) {
  const auto overrun = [] { (&shared_memory<int>())[threadIdx.x + 1] = 0; };
  EXPECT_DEATH(run(1, overrun), "heap-buffer-overflow");
  const auto misaligned = [] { start_copy(&shared_memory<Row>()[1], &shared_memory<Row>()[8]); };
  EXPECT_DEATH(run(1, [&] { misaligned(), close_copies(), await_copies<0>(); }), "misaligned");
}

}  // namespace
}  // namespace hotloop::cuda
