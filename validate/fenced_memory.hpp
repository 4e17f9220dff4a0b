#pragma once

#include <cstddef>
#include <span>

namespace hotloop {

// How far an array must stay from a fence: nothing, except under QEMU, whose masked loads fault on
// the lanes that they leave out.
std::size_t fence_clearance();

// At least so many bytes between two inaccessible pages. Only the pages that are touched take up
// memory. Throws Unavailable if there is no such address space.
class FencedMemory {
 public:
  explicit FencedMemory(std::size_t bytes);
  FencedMemory(const FencedMemory&) = delete;
  FencedMemory& operator=(const FencedMemory&) = delete;
  ~FencedMemory();

  [[nodiscard]] std::byte* begin() const { return pages_.data(); }
  [[nodiscard]] std::byte* end() const { return pages_.data() + pages_.size(); }

  void forbid_writing();

 private:
  std::span<std::byte> pages_;
  bool read_only_ = false;
};

}  // namespace hotloop
