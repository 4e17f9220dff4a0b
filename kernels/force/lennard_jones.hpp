#pragma once

#include "force/batches.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// Adds a tile's forces to the records. Returns its energy, if that is wanted.
template <bool WithEnergy, class T>
[[gnu::noinline]] double add_lj_forces(T* records, const PairList& list, const hotloop_lj& lj) {
  const auto all = [](double x)
                       HOTLOOP_INLINE_LAMBDA { return Vec<T>::broadcast(static_cast<T>(x)); };
  const double sigma2 = lj.sigma * lj.sigma;
  const double at_cutoff = sigma2 / (lj.cutoff * lj.cutoff);
  const double w_at_cutoff = at_cutoff * at_cutoff * at_cutoff;
  const Vec<T> zero = all(0), cutoff2 = all(lj.cutoff * lj.cutoff), diameter2 = all(sigma2);
  const Vec<T> repulsion = all(48 * lj.epsilon / sigma2),
               attraction = all(-24 * lj.epsilon / sigma2);
  const Vec<T> shift = all(w_at_cutoff * (1 - w_at_cutoff));

  double energy = 0;
  alignas(kCacheLine) T values[kBatch];
  for_each_batch(records, list, [&](const Batch<T> batch) HOTLOOP_INLINE_LAMBDA {
    batch.for_each_square([&](Index pair, Vec<T> square)
                              HOTLOOP_INLINE_LAMBDA { square.store(values + pair); });
    Vec<T> energies = zero;
    for (Index pair = 0; pair < batch.pairs; pair += Vec<T>::kWidth) {
      const Vec<T> square = Vec<T>::load(values + pair);
      const auto if_in_range = [&](Vec<T> x) HOTLOOP_INLINE_LAMBDA {
        return x.without(square.exceeds(cutoff2)).without(square.equals(zero));
      };
      const Vec<T> ratio = diameter2 / square;
      const Vec<T> w = ratio * ratio * ratio;
      if_in_range(multiply_add(repulsion, w, attraction) * (w * ratio)).store(values + pair);
      if constexpr (WithEnergy) energies = energies + if_in_range(multiply_add(w, w, shift - w));
    }
    energy += energies.sum();
    batch.apply_forces(values);
  });
  return 4 * lj.epsilon * energy;
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
