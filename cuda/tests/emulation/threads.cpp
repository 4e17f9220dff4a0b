#include "cuda/tests/emulation/threads.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstring>
#include <memory>
#include <random>
#include <span>
#include <vector>

namespace hotloop::emulation {

Place* place = nullptr;

namespace {

using boost::context::fiber;

constexpr std::size_t kWarp = 32;
constexpr std::size_t kResidentBlocks = 3;
constexpr std::size_t kStackBytes = 128 << 10;
constexpr int kMostIdleRounds = 100;

enum class State { ready, giving_way, at_warp, at_barrier, finished };

struct alignas(16) Bytes {
  std::array<unsigned char, 16> all;
};

struct Copy {
  Bytes* to;
  Bytes bytes;
  int group;
};

const std::function<void()>* running_kernel = nullptr;
bool has_progressed = false;

// Its fiber never ends, since AddressSanitizer would leave the last frames' guards on the stack.
struct Thread : Place {
  void resume() {
    place = this;
    other_side = std::move(other_side).resume();
  }
  void suspend(State why) {
    state = why;
    other_side = std::move(other_side).resume();
  }

  State state = State::finished;
  std::vector<Copy> copies;
  int closed_groups = 0;
  fiber other_side{std::allocator_arg, boost::context::protected_fixedsize_stack(kStackBytes),
                   [this](fiber&& scheduler) -> fiber {
                     other_side = std::move(scheduler);
                     while (true) {
                       (*running_kernel)();
                       suspend(State::finished);
                     }
                   }};
};

Thread& running() { return *static_cast<Thread*>(place); }

using Threads = std::span<Thread* const>;

bool are_all(Threads threads, State state) {
  return std::all_of(threads.begin(), threads.end(),
                     [&](const Thread* one) { return one->state == state; });
}

bool release(Threads threads, State waiting) {
  if (!are_all(threads, waiting)) return false;
  for (Thread* thread : threads) thread->state = State::ready;
  return has_progressed = true;
}

// As far as it can go without another warp.
void run_warp(Threads lanes, bool is_backwards) {
  do {
    for (std::size_t turn = 0; turn < lanes.size(); ++turn) {
      Thread& thread = *lanes[is_backwards ? lanes.size() - 1 - turn : turn];
      if (thread.state <= State::giving_way) thread.resume();
    }
    is_backwards = !is_backwards;
  } while (release(lanes, State::at_warp));
}

// A place for one block at a time.
class Multiprocessor {
 public:
  void start(Extent block, Extent size, std::size_t shared_bytes) {
    count_ = std::size_t{size.x} * size.y;
    while (threads_.size() < count_) threads_.push_back(new Thread());
    shared_ = std::vector<unsigned char>(shared_bytes, 0xff);
    tables_.resize(2 * (count_ + kWarp - 1) / kWarp);
    for (unsigned i = 0; i < count_; ++i) {
      Thread& thread = *threads_[i];
      Table* tables = &tables_[i / kWarp * 2];
      static_cast<Place&>(thread) = {{i % size.x, i / size.x},    block,
                                     static_cast<int>(i % kWarp), shared_.data(),
                                     {tables, tables + 1},        0};
      thread.state = State::ready;
      thread.copies.clear();
    }
  }

  [[nodiscard]] bool is_idle() const { return are_all(threads(), State::finished); }

  void add_warps(std::vector<Threads>& warps) const {
    for (std::size_t first = 0; first < count_; first += kWarp) {
      warps.push_back(threads().subspan(first, std::min(kWarp, count_ - first)));
    }
  }

  void open_barrier() {
    if (count_ > 0) release(threads(), State::at_barrier);
  }

  // Its fibers are in the midst of a kernel, and can serve no other.
  void abandon() {
    stuck_.insert(stuck_.end(), threads_.begin(), threads_.end());
    threads_.clear();
    count_ = 0;
  }

 private:
  struct alignas(8) Table {
    std::array<unsigned char, kWarp * kMostBytesShown> bytes;
  };

  [[nodiscard]] Threads threads() const { return {threads_.data(), count_}; }

  std::vector<Thread*> threads_;
  std::vector<Thread*> stuck_;
  std::size_t count_ = 0;
  std::vector<unsigned char> shared_;
  std::vector<Table> tables_;
};

}  // namespace

bool run_grid(Extent blocks, Extent threads, std::size_t shared_bytes,
              const std::function<void()>& kernel) {
  static auto& processors = *new std::array<Multiprocessor, kResidentBlocks>();
  static std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): runs must repeat
  running_kernel = &kernel;
  // The last block starts first, since CUDA promises no order.
  unsigned waiting = blocks.x * blocks.y;
  std::vector<Threads> warps;
  for (int idle_rounds = 0; idle_rounds < kMostIdleRounds; ++idle_rounds) {
    warps.clear();
    for (Multiprocessor& processor : processors) {
      if (processor.is_idle()) {
        if (waiting == 0) continue;
        --waiting;
        processor.start({waiting % blocks.x, waiting / blocks.x}, threads, shared_bytes);
        has_progressed = true;
      }
      processor.open_barrier();
      processor.add_warps(warps);
    }
    if (warps.empty()) return true;
    std::shuffle(warps.begin(), warps.end(), random);
    // Some warps sit a round out, so that other blocks can pass a barrier or two ahead of them.
    warps.resize(1 + random() % warps.size());
    for (const Threads warp : warps) run_warp(warp, random() % 2 == 0);
    if (std::exchange(has_progressed, false)) idle_rounds = 0;
  }
  for (Multiprocessor& processor : processors) processor.abandon();
  return false;
}

void meet_block() { running().suspend(State::at_barrier); }

void wait_for_warp() { running().suspend(State::at_warp); }

void give_way(bool made_progress) {
  has_progressed |= made_progress;
  running().suspend(State::giving_way);
}

void start_copy(void* to, const void* from) {
  // Clang's sanitizer checks the alignment of a reference, but not that of a copy.
  Bytes& target = *static_cast<Bytes*>(to);
  const Bytes& source = *static_cast<const Bytes*>(from);
  running().copies.push_back({&target, source, running().closed_groups});
  std::memset(to, 0xff, sizeof(Bytes));
}

void close_copies() { ++running().closed_groups; }

void await_copies(int unfinished) {
  std::erase_if(running().copies, [&](const Copy& copy) {
    if (copy.group >= running().closed_groups - unfinished) return false;
    *copy.to = copy.bytes;
    return true;
  });
}

}  // namespace hotloop::emulation
