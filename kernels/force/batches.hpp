// The loops over pairs that both potentials share. A batch of pairs goes through several short
// loops, since in one long one the core runs out of room for the instructions that wait.
#pragma once

#include "force/search.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct Batch {
  static constexpr int kLanes = Vec<T>::kWidth;

  T* records;
  const Run* runs;
  const Run* end;
  const std::int32_t* partners;
  Index first;  // of the tile's pairs
  Index pairs;

  // Calls `visit(record, its pairs in the batch)`.
  template <class Visit>
  HOTLOOP_INLINE void for_each_run(const Visit& visit) const {
    Index done = 0;
    for (const Run* run = runs; run != end; ++run) {
      const Range own{done, done + run->pairs};
      visit(records + run->offset, own);
      done = own.end;
    }
  }

  // Calls `visit(first pair, squared distances)` for each vector of pairs. The slopes must be 0.
  template <class Visit>
  HOTLOOP_INLINE void for_each_square(const Visit& visit) const {
    for_each_run([&](const T* own, Range own_pairs) HOTLOOP_INLINE_LAMBDA {
      const Point<T> position = Point<T>::load(own);
      for (Index pair = own_pairs.begin; pair < own_pairs.end; pair += kLanes) {
        visit(pair, Vec<T>::squared_lengths([&](int lane) HOTLOOP_INLINE_LAMBDA {
                return position - Point<T>::load(records + partners[pair + lane]);
              }));
      }
    });
  }

  // Given each pair's force over its distance.
  HOTLOOP_INLINE void apply_forces(const T* strengths) const {
    constexpr int kSums = min(kLanes, 2);
    constexpr int kStep = min(kLanes, 4);
    T* const base = records;
    const std::int32_t* const offsets = partners;
    for_each_run([&](T* own, Range own_pairs) HOTLOOP_INLINE_LAMBDA {
      const Point<T> position = Point<T>::load(own);
      Point<T> sums[kSums]{};
      for (Index pair = own_pairs.begin; pair < own_pairs.end; pair += kStep) {
        HOTLOOP_UNROLL
        for (int i = 0; i < kStep; ++i) {
          T* const other = base + offsets[pair + i];
          const T strength = strengths[pair + i];
          const Point<T> d = position - Point<T>::load(other);
          sums[i % kSums] = sums[i % kSums].plus(strength, d);
          Point<T>::load(other + kForceField).minus(strength, d).store(other + kForceField);
        }
      }
      HOTLOOP_UNROLL
      for (int i = 1; i < kSums; ++i) sums[0] = sums[0] + sums[i];
      (Point<T>::load(own + kForceField) + sums[0]).store(own + kForceField);
    });
  }
};

template <class T, class Visit>
HOTLOOP_INLINE void for_each_batch(T* records, const PairList& list, const Visit& visit) {
  const Run* const last = list.runs.data + list.run_count;
  Index first = 0;
  for (const Run* runs = list.runs.data; runs != last;) {
    const Run* end = runs;
    Index pairs = 0;
    while (end != last && pairs + end->pairs <= kBatch) pairs += end++->pairs;
    visit(Batch<T>{records, runs, end, &list.partners[first], first, pairs});
    runs = end;
    first += pairs;
  }
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
