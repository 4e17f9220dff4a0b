#include "drivers/engine/memory_test.hpp"

#include <linux/mempolicy.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <new>
#include <vector>

#include "drivers/engine/probe_workload.hpp"

namespace hotloop {
namespace {

constexpr Index kStepWords = MemoryTest::kStepBytes / 8;

// Every other sweep turns over every bit.
std::uint64_t key_of(Index sweep) {
  const std::uint64_t key = (sweep / 2 + 1) * 0xd1b54a32d192ed03;
  return sweep % 2 == 0 ? key : ~key;
}

// Where files fill a domain, the first touch alone would take another's pages and look slow. A job
// that may not use this domain is refused, and keeps its own policy.
void bind_to_domain(void* data, Index size, int domain) {
  std::vector<std::uint64_t> mask(domain / 64 + 1);
  mask.back() = std::uint64_t{1} << (domain % 64);
  syscall(SYS_mbind, data, size, MPOL_BIND, mask.data(), 64 * mask.size() + 1, 0);
}

}  // namespace

MemoryTest::MemoryTest(double bytes, int domain) {
  const Index size = std::max<Index>(static_cast<Index>(bytes) / kStepBytes, 1) * kStepBytes;
  void* data = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
  bind_to_domain(data, size, domain);
  madvise(data, size, MADV_HUGEPAGE);
  words_ = {static_cast<std::uint64_t*>(data), static_cast<std::size_t>(size / 8)};
}

MemoryTest::~MemoryTest() { munmap(words_.data(), words_.size_bytes()); }

std::uint64_t MemoryTest::step() {
  static const auto exchange = widest_probes().exchange;
  std::uint64_t* words = &words_[place_];
  if (sweep_ == 0) std::fill_n(words, kStepWords, 0);  // reading first would fault each page twice
  const std::uint64_t wrong =
      exchange(words, place_, kStepWords, key_of(sweep_), key_of(sweep_ + 1));
  const bool was_written = sweep_ > 0;
  place_ = (place_ + kStepWords) % std::ssize(words_);
  if (place_ == 0) ++sweep_;
  return was_written ? wrong : 0;
}

}  // namespace hotloop
