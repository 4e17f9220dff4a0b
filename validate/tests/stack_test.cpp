// The library on the stack of a small thread or a coroutine.
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <functional>

#include "validate/potentials.hpp"
#include "validate/tests/every_kernel.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Stack = EachVariant;

// 32 KiB, above a guard page, above somebody else's memory.
class SmallStack {
 public:
  SmallStack() {
    std::memset(memory_, kMark, kNeighbour);
    mprotect(memory_ + kNeighbour, kGuard, PROT_NONE);
  }
  SmallStack(const SmallStack&) = delete;
  ~SmallStack() {
    EXPECT_EQ(std::count(memory_, memory_ + kNeighbour, kMark), kNeighbour);
    munmap(memory_, kNeighbour + kGuard + kSize);
  }

  void run_as_thread(std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstack(&attributes, lowest(), kSize) != 0) {
      GTEST_SKIP() << "a thread's stack cannot be so small here";
    }
    pthread_t thread{};
    const auto start = [](void* function) -> void* {
      (*static_cast<std::function<void()>*>(function))();
      return nullptr;
    };
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
    pthread_join(thread, nullptr);
  }

  void run_as_coroutine(std::function<void()> work) {
    static std::function<void()> current;
    current = std::move(work);
    ucontext_t caller;
    ucontext_t coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = {.ss_sp = lowest(), .ss_flags = 0, .ss_size = kSize};
    coroutine.uc_link = &caller;
    makecontext(
        &coroutine, [] { current(); }, 0);
    swapcontext(&caller, &coroutine);
  }

 private:
  static constexpr Index kNeighbour = 1 << 20;
  static constexpr Index kGuard = 4 << 10;
  static constexpr Index kSize = 32 << 10;
  static constexpr char kMark = 'x';

  char* lowest() { return memory_ + kNeighbour + kGuard; }

  char* memory_ =
      static_cast<char*>(mmap(nullptr, kNeighbour + kGuard + kSize, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

template <class T>
void expect_right(void (SmallStack::*run)(std::function<void()>), int threads, Index n,
                  Index nrhs) {
  EveryKernel<T> kernels(n, nrhs);
  (SmallStack().*run)([&] {
    omp_set_num_threads(threads);
    kernels.run();
  });
  if (testing::Test::IsSkipped()) return;
  EXPECT_TRUE(kernels.is_right()) << "n = " << n << ", " << threads << " threads";
}

TEST_P(Stack, Of32KiBIsEnough) {
  for (const auto run : {&SmallStack::run_as_thread, &SmallStack::run_as_coroutine}) {
    for (const Index n : {3, 11, 13, 16, 22, 31, 44, 56, 64, 65, 330}) {
      for (const Index nrhs : {1, 9}) {
        expect_right<double>(run, 1, n, nrhs);
        expect_right<float>(run, 1, n, nrhs);
      }
    }
    expect_right<double>(run, 2, 330, 40);
    expect_right<float>(run, 8, 330, 40);
  }
}

TEST_P(Stack, Of32KiBIsEnoughForTheForces) {
  Random random(1);
  const std::vector<double> r = jittered_lattice<double>({7, 7, 7}, kLatticeConstant, 0.1, random);
  std::vector<double> f(r.size());
  for (const Potential& potential : {Potential(kCopperLj), Potential(analytic_copper())}) {
    SmallStack().run_as_coroutine([&] {
      omp_set_num_threads(2);
      EXPECT_EQ(compute_forces<double>(contender.f64, potential,
                                       {{1372, 0, {}}, r.data(), f.data(), nullptr, nullptr}),
                0);
    });
  }
}

// libgomp needs stack for every thread that it starts.
TEST_P(Stack, Of32KiBIsEnoughWhenHundredsOfThreadsAreOffered) {
  expect_right<double>(&SmallStack::run_as_thread, 300, 330, 1);
  expect_right<double>(&SmallStack::run_as_coroutine, 300, 330, 1);
}

INSTANTIATE_TEST_SUITE_P(, Stack, testing::ValuesIn(built_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
