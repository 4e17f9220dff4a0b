// The first pass adds up the densities, and saves each pair's two slopes over its distance. Once
// the embedding's slopes are known, the second applies all forces.
#pragma once

#include "force/batches.hpp"
#include "force/table.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Lane i of fields[c] is base[offsets[i] + c].
template <class T, int Count>
HOTLOOP_INLINE void load_fields(const T* base, const std::int32_t* offsets,
                                Vec<T> (&fields)[Count]) {
  constexpr int kPiece = Vec<T>::kPiece;
  HOTLOOP_UNROLL
  for (int first = 0; first < Count; first += kPiece) {
    Vec<T> piece[kPiece];
    Vec<T>::template load_pieces<kPiece>(
        [&](int lane) HOTLOOP_INLINE_LAMBDA { return base + first + offsets[lane]; }, piece);
    HOTLOOP_UNROLL
    for (int c = 0; c < kPiece; ++c) {
      if (first + c < Count) fields[first + c] = piece[c];
    }
  }
}

// How far ahead the saved slopes are prefetched. They outgrow L2, and that saves a tenth on Zen 3.
inline constexpr Index kPairsAhead = Index{2} * kBatch;

// Both tables' coefficients for one interval, with those last that only the energy needs.
enum IntervalField {
  kDensity,
  kDensityDifference,
  kDensityCurvature,
  kDensityChange,
  kPairDifference,
  kPairChange,
  kPair,
  kPairCurvature,
  kIntervalFields
};

// After the table's own come one for a distance beyond its end, and zeros for one beyond the
// cutoff.
template <class T>
void store_intervals(const hotloop_eam& eam, T* out) {
  for (Index k = 0; k <= eam.distances; ++k, out += kIntervalFields) {
    const Interval density = Table{eam.density, eam.distances, 0}.interval(k);
    const Interval pair = Table{eam.pair, eam.distances, 0}.interval(k);
    const double fields[]{
        density.entry,   density.difference,     density.curvature, density.difference_change,
        pair.difference, pair.difference_change, pair.entry,        pair.curvature};
    for (int c = 0; c < kIntervalFields; ++c) out[c] = static_cast<T>(fields[c]);
  }
  for (int c = 0; c < kIntervalFields; ++c) out[c] = 0;
}

// `slopes` gets a vector of the pairs' own, and then one of their densities', in turn.
template <bool WithEnergy, class T>
[[gnu::noinline]] double add_densities(T* records, const PairList& list, const hotloop_eam& eam,
                                       const T* intervals, T* slopes) {
  constexpr int kLanes = Vec<T>::kWidth;
  const auto all = [](double x)
                       HOTLOOP_INLINE_LAMBDA { return Vec<T>::broadcast(static_cast<T>(x)); };
  const Vec<T> zero = all(0), cutoff = all(eam.cutoff);
  const Vec<T> per_length = all(1 / eam.distance_spacing), downhill = zero - per_length;
  const Vec<T> end = all(static_cast<double>(eam.distances)), beyond = end + all(1);

  double energy = 0;
  alignas(kCacheLine) T values[kBatch];
  alignas(kCacheLine) T distances[kBatch];
  alignas(kCacheLine) std::int32_t offsets[kBatch];
  for_each_batch(records, list, [&](const Batch<T> batch) HOTLOOP_INLINE_LAMBDA {
    batch.for_each_square([&](Index pair, Vec<T> square)
                              HOTLOOP_INLINE_LAMBDA { square.sqrt().store(distances + pair); });
    for (Index pair = 0; pair < batch.pairs; pair += kLanes) {
      Vec<T> distance = Vec<T>::load(distances + pair);
      distance = distance.with_mask(distance.equals(zero), cutoff + cutoff);
      Vec<T> u = distance * per_length;
      u = u.with_mask(u.exceeds(end), end).with_mask(distance.exceeds(cutoff), beyond);
      (u - u.truncate(kIntervalFields, offsets + pair)).store(values + pair);
      distance.store(distances + pair);
    }

    Vec<T> energies = zero;
    for (Index pair = 0; pair < batch.pairs; pair += kLanes) {
      Vec<T> c[WithEnergy ? kIntervalFields : kPair];
      load_fields(intervals, offsets + pair, c);
      const Vec<T> t = Vec<T>::load(values + pair);
      const Vec<T> scale = downhill / Vec<T>::load(distances + pair);
      T* const saved = slopes + 2 * (batch.first + pair);
      __builtin_prefetch(saved + 2 * kPairsAhead);
      (multiply_add(t, c[kPairChange], c[kPairDifference]) * scale).store(saved);
      (multiply_add(t, c[kDensityChange], c[kDensityDifference]) * scale).store(saved + kLanes);
      const Vec<T> rise = multiply_add(t, c[kDensityCurvature], c[kDensityDifference]);
      multiply_add(t, rise, c[kDensity]).store(values + pair);
      if constexpr (WithEnergy) {
        const Vec<T> own_rise = multiply_add(t, c[kPairCurvature], c[kPairDifference]);
        energies = energies + multiply_add(t, own_rise, c[kPair]);
      }
    }
    energy += energies.sum();

    batch.for_each_run([&](T* own, Range pairs) HOTLOOP_INLINE_LAMBDA {
      Vec<T> sum = zero;
      for (Index pair = pairs.begin; pair < pairs.end; pair += kLanes) {
        sum = sum + Vec<T>::load(values + pair);
        HOTLOOP_UNROLL
        for (int i = 0; i < kLanes; ++i) {
          records[batch.partners[pair + i] + kDensityField] += values[pair + i];
        }
      }
      own[kDensityField] += sum.sum();
    });
  });
  return energy;
}

template <class T>
[[gnu::noinline]] void add_eam_forces(T* records, const PairList& list, const T* slopes) {
  constexpr int kLanes = Vec<T>::kWidth;
  alignas(kCacheLine) T strengths[kBatch];
  for_each_batch(records, list, [&](const Batch<T> batch) HOTLOOP_INLINE_LAMBDA {
    batch.for_each_run([&](const T* own, Range pairs) HOTLOOP_INLINE_LAMBDA {
      const Vec<T> own_slope = Vec<T>::broadcast(own[kSlopeField]);
      for (Index pair = pairs.begin; pair < pairs.end; pair += kLanes) {
        const Vec<T> others = Vec<T>::generate([&](int lane) HOTLOOP_INLINE_LAMBDA {
          return records[batch.partners[pair + lane] + kSlopeField];
        });
        const T* saved = slopes + 2 * (batch.first + pair);
        __builtin_prefetch(saved + 2 * kPairsAhead);
        multiply_add(own_slope + others, Vec<T>::load(saved + kLanes), Vec<T>::load(saved))
            .store(strengths + pair);
      }
    });
    batch.apply_forces(strengths);
  });
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
