// The CUDA kernels, as the host starts them. Every array is on the device, unpadded and not empty.
// hotloop.h has their contracts.
#pragma once

#include <cstddef>

#include "cuda/host/device.hpp"

namespace hotloop::cuda {

// [A B] is one column-major matrix. A zero pivot stays on the diagonal, and spoils what follows it.
template <class T>
std::size_t elimination_workspace(Index n, Index columns);
template <class T>
void eliminate(Index n, Index columns, T* a, std::byte* workspace);

template <class T>
void eliminate_as_rodinia(Index n, T* a, T* multipliers, T* b);

template <class T>
void factor_by_cholesky(bool is_upper, Index n, Index count, T* a, int* statuses);

template <class T>
void factor_by_lu(Index n, Index count, T* a, int* pivots, int* statuses);

template <class T>
void advance_boxes(Index boxes, const int* atom_counts, const int* species, Index species_count,
                   const T* masses, T dt, const T* p, T* r);

template <class T>
void advance_packed(Index values, T dt_over_mass, const T* p, T* r);

}  // namespace hotloop::cuda
