// The library in a process that forks, or is short of threads, memory or CPU time.
#include <gtest/gtest.h>
#include <omp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <fstream>
#include <functional>
#include <thread>

#include "validate/contender.hpp"
#include "validate/tests/every_kernel.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace hotloop {
namespace {

// OpenMP and the library read their settings once, so each scene has a new process.
void expect_in_new_process(const std::function<bool()>& scene) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto play = [&] {
    alarm(120);
    std::exit(scene() ? 0 : 1);
  };
  EXPECT_EXIT(play(), testing::ExitedWithCode(0), "");
}

bool holds_in_child(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

bool is_right_on(int threads) {
  if (threads > 1) hotloop_insist_on_threads();
  hotloop_threads_used();
  return every_kernel_is_right(400, 1) && hotloop_threads_used() == threads;
}

bool is_right_on_two() {
  omp_set_num_threads(2);
  return is_right_on(2) && hotloop_shortage() == nullptr;
}

int size_of_hosts_team() {
  int size = 0;
#pragma omp parallel num_threads(2) reduction(+ : size)
  size += 1;
  return size;
}

// Two threads on one CPU can only lose.
TEST(Crowding, LeavesTheWorkToTheCallerWithTheSameBits) {
  expect_in_new_process([] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0) return false;
    omp_set_num_threads(2);
    Random random(1);
    const auto given = random_matrix<double>(400, 400, random);
    std::vector<std::int32_t> pivots(400);
    const auto factors = [&] {
      Matrix<double> a = given;
      return lu(a.view(), pivots).ok() ? a.entries : Array<double>();
    };
    const Array<double> by_team = factors();
    if (by_team.empty() || hotloop_threads_used() != 2) return false;
    do {
      if (factors() != by_team) return false;
    } while (hotloop_threads_used() == 2);
    hotloop_insist_on_threads();
    return factors() == by_team && hotloop_threads_used() == 2 && hotloop_shortage() == nullptr;
  });
}

TEST(Positions, ALateBadCountAmongManyChangesNothing) {
  constexpr Index kBoxes = 40'000;
  omp_set_num_threads(2);
  std::vector<std::int32_t> counts(kBoxes);
  counts[0] = 1;
  const std::vector<std::int32_t> species(HOTLOOP_BOX_SLOTS);
  const std::vector<float> p(3 * HOTLOOP_BOX_SLOTS, 1);
  std::vector<float> r(p.size());
  const auto advance = [&] {
    return hotloop_advance_position_f32(kBoxes, counts.data(), species.data(), 1, p.data(), 1,
                                        p.data(), r.data());
  };
  for (const Index box : {kBoxes / 2 - 1, kBoxes - 1}) {
    counts[box] = HOTLOOP_BOX_SLOTS + 1;
    EXPECT_EQ(advance(), -2);
    counts[box] = 0;
  }
  EXPECT_EQ(r[0], 0);
  EXPECT_EQ(advance(), 0);
  EXPECT_EQ(r[0], 1);
}

TEST(Fork, ChildGrandchildAndParentAllCompute) {
  expect_in_new_process([] {
    const auto twice = [] { return is_right_on_two() && holds_in_child(is_right_on_two); };
    return is_right_on_two() && holds_in_child(twice) && twice();
  });
}

TEST(Fork, OurThreadsDoNotHangTheChildsOwnRegions) {
  expect_in_new_process(
      [] { return is_right_on_two() && holds_in_child([] { return size_of_hosts_team() == 2; }); });
}

TEST(Fork, TheHostsThreadsDoNotHangUs) {
  expect_in_new_process([] {
    const auto twice = [] { return is_right_on_two() && holds_in_child(is_right_on_two); };
    return size_of_hosts_team() == 2 && holds_in_child(twice) && twice();
  });
}

TEST(Fork, TheHostsThreadsKeepTheirData) {
  expect_in_new_process([] {
    static thread_local int own = 0;
    if (!is_right_on_two()) return false;
#pragma omp parallel num_threads(2)
    own = 1;
    if (!is_right_on_two() || !holds_in_child(is_right_on_two)) return false;
    int kept = 0;
#pragma omp parallel num_threads(2) reduction(+ : kept)
    kept += own;
    return kept == 2;
  });
}

TEST(Fork, WorksFromAnyThreadWhileOthersCompute) {
  expect_in_new_process([] {
    bool is_right = is_right_on_two();
    const std::jthread busy([](const std::stop_token& stop) {
      while (!stop.stop_requested()) is_right_on_two();
    });
    std::thread([&] {
      for (int i = 0; i < 3; ++i) is_right &= holds_in_child(is_right_on_two) && is_right_on_two();
    }).join();
    return is_right;
  });
}

#ifdef __x86_64__
TEST(Threads, ThatWeStartHaveTheHostsTraps) {
  expect_in_new_process([] {
    feenableexcept(FE_DIVBYZERO);
    if (!is_right_on_two()) return false;
    int trapping = 0;
#pragma omp parallel num_threads(2) reduction(+ : trapping)
    trapping += (_mm_getcsr() & _MM_MASK_DIV_ZERO) == 0 ? 1 : 0;
    return trapping == 2;
  });
}
#endif

void limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit limits{};
  getrlimit(resource, &limits);
  limits.rlim_cur = std::min(most, limits.rlim_max);
  setrlimit(resource, &limits);
}

bool every_variant_is_right_without(const std::string& what) {
  return std::ranges::all_of(runnable_variant_names(), [&](const std::string& name) {
    our_variant(name).activate(4);
    const bool is_right = is_right_on(1);
    const char* shortage = hotloop_shortage();
    return is_right && shortage != nullptr && shortage == what;
  });
}

TEST(Shortage, OfRoomForThreadsStacksOnlyCostsTime) {
  setenv("OMP_STACKSIZE", "2 g", 1);
  expect_in_new_process([] {
    limit(RLIMIT_AS, rlim_t{5} << 30);  // two of the three would start
    if (!every_variant_is_right_without("threads")) return false;
    limit(RLIMIT_AS, RLIM_INFINITY);
    return is_right_on_two();
  });
  unsetenv("OMP_STACKSIZE");
}

TEST(Shortage, AfterTheHostHasEndedThePoolOnlyCostsTime) {
  setenv("OMP_STACKSIZE", "2G", 1);
  expect_in_new_process([] {
    if (!is_right_on_two() || omp_pause_resource_all(omp_pause_hard) != 0) return false;
    sleep(1);  // for the thread to be gone
    limit(RLIMIT_AS, rlim_t{1} << 30);
    return every_variant_is_right_without("threads");
  });
  unsetenv("OMP_STACKSIZE");
}

TEST(Shortage, InsideAParallelRegionOnlyCostsTime) {
  setenv("OMP_STACKSIZE", "2G", 1);
  expect_in_new_process([] {
    limit(RLIMIT_AS, rlim_t{1} << 30);
    bool is_right = false;
#pragma omp parallel num_threads(1)
    is_right = every_variant_is_right_without("threads");
    return is_right;
  });
  unsetenv("OMP_STACKSIZE");
}

TEST(Shortage, OfProcessesOnlyCostsTime) {
  const auto obeys_limit = [] {
    constexpr uid_t kNobody = 65534;
    limit(RLIMIT_NPROC, 1);
    return getuid() != 0 || setuid(kNobody) == 0;
  };
  if (!holds_in_child(obeys_limit)) GTEST_SKIP() << "root cannot become another user here";
  expect_in_new_process([&] { return obeys_limit() && every_variant_is_right_without("threads"); });
}

TEST(Shortage, OfAllMemoryOnlyCostsTime) {
  expect_in_new_process([] {
    EveryKernel<double> small(30, 9);
    EveryKernel<float> large(400, 9);
    omp_set_num_threads(2);
    std::vector<void*> hoard;
    hoard.reserve(1 << 20);
    [[maybe_unused]] const volatile char grown_stack[1 << 18] = {};
    limit(RLIMIT_AS, 0);
    for (const std::size_t size : {4096, 16}) {
      while (void* block = std::malloc(size)) hoard.push_back(block);
    }
    small.run();
    large.run();
    limit(RLIMIT_AS, RLIM_INFINITY);
    return hotloop_shortage() != nullptr && small.is_right() && large.is_right();
  });
}

// In this process's own view of the file system.
bool simulate_quota(const std::string& limit) {
  if (unshare(CLONE_NEWNS) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
  if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) return false;
  if (mount("tmpfs", "/sys/fs/cgroup", "tmpfs", 0, nullptr) != 0) return false;
  mkdir("/sys/fs/cgroup/cpu", 0755);
  return (std::ofstream("/sys/fs/cgroup/cpu.max") << limit << std::flush) &&
         (std::ofstream("/sys/fs/cgroup/cpu/cpu.max") << limit << std::flush);
}

class Quota : public testing::Test {
 protected:
  void SetUp() override {
    if (omp_get_num_procs() < 2) GTEST_SKIP() << "needs two CPUs";
    if (!holds_in_child([] { return simulate_quota("max"); })) GTEST_SKIP() << "cannot mount";
    unsetenv("OMP_NUM_THREADS");
  }
  void TearDown() override { unsetenv("OMP_NUM_THREADS"); }

  static bool uses_a_team() { return every_kernel_is_right(400, 1) && hotloop_threads_used() > 1; }
};

TEST_F(Quota, LimitsTheDefaultTeam) {
  expect_in_new_process([] {
    if (!simulate_quota("150000 100000") || !is_right_on(1)) return false;
    hotloop_insist_on_threads();
    return hotloop_shortage() == nullptr && uses_a_team();
  });
}

TEST_F(Quota, GivesWayToOmpNumThreads) {
  setenv("OMP_NUM_THREADS", std::to_string(omp_get_num_procs()).c_str(), 1);
  expect_in_new_process([] { return simulate_quota("100000 100000") && uses_a_team(); });
}

TEST_F(Quota, GivesWayToTheProgramsChoice) {
  expect_in_new_process([] {
    omp_set_num_threads(omp_get_num_procs() + 1);
    return simulate_quota("100000 100000") && uses_a_team();
  });
}

}  // namespace
}  // namespace hotloop
