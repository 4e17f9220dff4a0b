#include "validate/fenced_memory.hpp"

#include <sys/mman.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "validate/measure.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kPage = 64 << 10;           // the largest that Linux uses
constexpr std::size_t kLargestDense = 256 << 20;  // beyond, only a page here and there is touched

void unmap(std::span<std::byte> pages) { munmap(pages.data() - kPage, pages.size() + 2 * kPage); }

// Mapping and first touching pages would take longer than most cases do.
struct Spares {
  std::vector<std::span<std::byte>> list;

  ~Spares() { std::for_each(list.begin(), list.end(), unmap); }
};

thread_local Spares spares;

}  // namespace

std::size_t fence_clearance() {
  static const bool on_qemu = [] {
    std::array<unsigned, 4> words{};
#ifdef __x86_64__
    __cpuid(0x40000000, words[3], words[0], words[1], words[2]);  // the hypervisor's name
#endif
    return std::memcmp(words.data(), "TCGTCGTCGTCG", 12) == 0;
  }();
  return on_qemu ? 64 : 0;
}

FencedMemory::FencedMemory(std::size_t bytes) {
  const std::size_t size = std::bit_ceil(std::max(bytes, kPage));
  const auto spare = std::find_if(spares.list.begin(), spares.list.end(),
                                  [=](auto pages) { return pages.size() == size; });
  if (spare != spares.list.end()) {
    pages_ = *spare;
    spares.list.erase(spare);
    return;
  }
  void* base = mmap(nullptr, size + 2 * kPage, PROT_NONE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (base != MAP_FAILED) {
    pages_ = {static_cast<std::byte*>(base) + kPage, size};
    if (size > kLargestDense) madvise(begin(), size, MADV_NOHUGEPAGE);
    if (mprotect(begin(), size, PROT_READ | PROT_WRITE) == 0) return;
    unmap(pages_);
  }
  throw Unavailable(Unavailable::no_resources, "the system refused the address space");
}

FencedMemory::~FencedMemory() {
  if (read_only_) mprotect(begin(), pages_.size(), PROT_READ | PROT_WRITE);
  spares.list.push_back(pages_);
}

void FencedMemory::forbid_writing() {
  read_only_ = mprotect(begin(), pages_.size(), PROT_READ) == 0;
}

}  // namespace hotloop
