#include "drivers/engine/probes.hpp"

#include "isa.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

// Makes the compiler compute a value that nothing reads.
template <class T>
HOTLOOP_INLINE void keep(Vec<T> value) {
  asm volatile("" : : "m"(value.raw));
}

template <class T>
double multiply_adds(Index rounds) {
  // More than latency times units, and within the registers.
  constexpr int kChains = max(kTileVectors * kTileColumns, 12);
  const volatile T start = T{0.5};
  const volatile T too_small_to_count = T{0x1p-60};
  const Vec<T> factor = Vec<T>::broadcast(too_small_to_count);
  Vec<T> chains[kChains];
  HOTLOOP_UNROLL
  for (int i = 0; i < kChains; ++i) chains[i] = Vec<T>::broadcast(start);
  for (Index round = 0; round < rounds; ++round) {
    // Each is its own addend, which Arm's instruction overwrites.
    HOTLOOP_UNROLL
    for (int i = 0; i < kChains; ++i) chains[i] = multiply_add(chains[i], factor, chains[i]);
  }
  HOTLOOP_UNROLL
  for (int i = 0; i < kChains; ++i) keep(chains[i]);
  return static_cast<double>(rounds * kChains * 2 * Vec<T>::kWidth);
}

using Doubles = Vec<double>;
// One core needs several streams in flight to draw its full share from memory.
constexpr int kStreams = 4;

double read(double* data, Index count) {
  const Index length = count / kStreams;
  Doubles sums[2 * kStreams] = {};
  for (Index i = 0; i < length; i += Index{2} * Doubles::kWidth) {
    HOTLOOP_UNROLL
    for (Index s = 0; s < Index{2} * kStreams; ++s) {
      sums[s] = sums[s] + Doubles::load(data + s / 2 * length + s % 2 * Doubles::kWidth + i);
    }
  }
  HOTLOOP_UNROLL
  for (int s = 0; s < 2 * kStreams; ++s) keep(sums[s]);
  return static_cast<double>(count * kBytes<double>);
}

double update(double* data, Index count) {
  const Index half = count / 2;
  for (Index i = 0; i < half; i += Index{4} * Doubles::kWidth) {
    HOTLOOP_UNROLL
    for (Index v = 0; v < 4; ++v) {
      double* target = data + i + v * Doubles::kWidth;
      (Doubles::load(target) + Doubles::load(target + half)).store(target);
    }
  }
  return static_cast<double>(3 * half * kBytes<double>);
}

std::uint64_t exchange(std::uint64_t* words, Index first, Index count, std::uint64_t old_key,
                       std::uint64_t new_key) {
  constexpr std::uint64_t kStride = 0x9e3779b97f4a7c15;
  using Words = std::uint64_t __attribute__((vector_size(Doubles::kWidth * 8), may_alias));
  const Index length = count / kStreams;
  Words hashes[kStreams];
  for (Index s = 0; s < kStreams; ++s) {
    for (int lane = 0; lane < Doubles::kWidth; ++lane) {
      hashes[s][lane] = (first + s * length + lane) * kStride;
    }
  }
  Words wrong{};
  for (Index i = 0; i < length; i += Doubles::kWidth) {
    HOTLOOP_UNROLL
    for (Index s = 0; s < kStreams; ++s) {
      Words& stored = *reinterpret_cast<Words*>(words + s * length + i);
      wrong |= stored ^ hashes[s] ^ old_key;
      stored = hashes[s] ^ new_key;
      hashes[s] += Doubles::kWidth * kStride;
    }
  }
  std::uint64_t bits = 0;
  for (int lane = 0; lane < Doubles::kWidth; ++lane) bits |= wrong[lane];
  return bits;
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant>
Probes probes() {
  using namespace HOTLOOP_ISA;
  return {multiply_adds<float>, multiply_adds<double>, read, update, exchange};
}

template Probes probes<HOTLOOP_ISA::ThisVariant>();

}  // namespace hotloop::kernels
