// r += dt p / m, which only memory limits.
#include "cuda/kernels/basics.hpp"
#include "cuda/kernels/launches.hpp"

namespace hotloop::cuda {
namespace {

constexpr unsigned kThreads = 256;

// A warp for each box.
template <class T>
__global__ void advance_box(Index boxes, const int* __restrict__ atom_counts,
                            const int* __restrict__ species, int species_count,
                            const T* __restrict__ masses, T dt, const T* __restrict__ p,
                            T* __restrict__ r) {
  const Index box = thread_in_grid() / kWarp;
  if (box >= boxes) return;
  const Index first = box * HOTLOOP_BOX_SLOTS;
  const int values = 3 * atom_counts[box];
  constexpr int kMostTurns = 3 * HOTLOOP_BOX_SLOTS / kWarp;
  // All loads come before any store, so that they are in flight together.
  T momenta[kMostTurns];
  T positions[kMostTurns];
  int kinds[kMostTurns];
#pragma unroll
  for (int turn = 0; turn < kMostTurns; ++turn) {
    const int i = turn * kWarp + thread_in_block() % kWarp;
    momenta[turn] = i < values ? p[3 * first + i] : 0;
    positions[turn] = i < values ? r[3 * first + i] : 0;
    kinds[turn] = i < values && species_count > 1 ? species[first + i / 3] : 0;
  }
#pragma unroll
  for (int turn = 0; turn < kMostTurns; ++turn) {
    const int i = turn * kWarp + thread_in_block() % kWarp;
    if (i >= values) break;
    const int kind = kinds[turn];
    const T mass = kind >= 0 && kind < species_count ? masses[kind] : static_cast<T>(NAN);
    r[3 * first + i] = fma(dt / mass, momenta[turn], positions[turn]);
  }
}

// A pack for each thread.
template <class T>
__global__ void advance_pack(Index values, T dt_over_mass, const T* __restrict__ p,
                             T* __restrict__ r) {
  const Index first = thread_in_grid() * Pack<T>::kSize;
  if (first + Pack<T>::kSize > values) {
    for (Index i = first; i < values; ++i) r[i] = fma(dt_over_mass, p[i], r[i]);
    return;
  }
  const Pack<T> momenta = Pack<T>::at(p + first);
  Pack<T> positions = Pack<T>::at(r + first);
#pragma unroll
  for (int i = 0; i < Pack<T>::kSize; ++i) {
    positions.values[i] = fma(dt_over_mass, momenta.values[i], positions.values[i]);
  }
  *reinterpret_cast<Pack<T>*>(r + first) = positions;
}

}  // namespace

template <class T>
void advance_boxes(Index boxes, const int* atom_counts, const int* species, Index species_count,
                   const T* masses, T dt, const T* p, T* r) {
  launch(advance_box<T>, Grid::of_threads(boxes * kWarp, kThreads), boxes, atom_counts, species,
         static_cast<int>(species_count), masses, dt, p, r);
}

template <class T>
void advance_packed(Index values, T dt_over_mass, const T* p, T* r) {
  launch(advance_pack<T>, Grid::of_threads(ceil_div(values, Pack<T>::kSize), kThreads), values,
         dt_over_mass, p, r);
}

template void advance_boxes(Index, const int*, const int*, Index, const float*, float, const float*,
                            float*);
template void advance_boxes(Index, const int*, const int*, Index, const double*, double,
                            const double*, double*);
template void advance_packed(Index, float, const float*, float*);
template void advance_packed(Index, double, const double*, double*);

}  // namespace hotloop::cuda
