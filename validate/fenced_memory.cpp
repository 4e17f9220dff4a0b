#include "validate/fenced_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "validate/measure.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kPage = 64 << 10;  // the largest that Linux uses
constexpr std::size_t kLargestKept = 256 << 20;

void unmap(std::span<std::byte> pages) { munmap(pages.data() - kPage, pages.size() + 2 * kPage); }

// Mapping and first touching pages would take longer than most cases do.
struct Spares {
  std::vector<std::span<std::byte>> list;

  ~Spares() { std::for_each(list.begin(), list.end(), unmap); }
};

thread_local Spares spares;

}  // namespace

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
    if (size > kLargestKept) madvise(begin(), size, MADV_NOHUGEPAGE);
    if (mprotect(begin(), size, PROT_READ | PROT_WRITE) == 0) return;
    unmap(pages_);
  }
  throw Unavailable("the system refused the address space");
}

FencedMemory::~FencedMemory() {
  if (pages_.size() > kLargestKept) {
    unmap(pages_);
    return;
  }
  if (read_only_) mprotect(begin(), pages_.size(), PROT_READ | PROT_WRITE);
  spares.list.push_back(pages_);
}

void FencedMemory::forbid_writing() {
  read_only_ = mprotect(begin(), pages_.size(), PROT_READ) == 0;
}

}  // namespace hotloop
