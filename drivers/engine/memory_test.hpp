// Streams through an array, again and again, and checks every word that it reads.
#pragma once

#include <cstdint>
#include <span>

#include "validate/array.hpp"

namespace hotloop {

class MemoryTest {
 public:
  static constexpr Index kStepBytes = 1 << 20;

  // The memory is untouched until the first sweep.
  MemoryTest(double bytes, int domain);
  MemoryTest(const MemoryTest&) = delete;
  MemoryTest& operator=(const MemoryTest&) = delete;
  ~MemoryTest();

  // Reads the next kStepBytes, and writes others in their place. Returns the bits that were wrong
  // in any word.
  std::uint64_t step();

  // The first only writes.
  [[nodiscard]] Index sweeps_done() const { return sweep_; }

 private:
  std::span<std::uint64_t> words_;
  Index sweep_ = 0;
  Index place_ = 0;
};

}  // namespace hotloop
