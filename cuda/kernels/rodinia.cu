// Rodinia's way, for reference: two launches for each column, each over a grid for the whole matrix
// and each awaited. Neighbouring threads have neighbouring rows of a row-major matrix.
#include "cuda/kernels/basics.hpp"
#include "cuda/kernels/launches.hpp"

namespace hotloop::cuda {
namespace {

constexpr unsigned kFan1Threads = 512;
constexpr unsigned kFan2Edge = 4;

template <class T>
__global__ void fan1(Index n, Index t, const T* a, T* multipliers) {
  const Index i = t + 1 + thread_in_grid();
  if (i < n) multipliers[i * n + t] = a[i * n + t] / a[t * n + t];
}

template <class T>
__global__ void fan2(Index n, Index t, T* a, const T* multipliers, T* b) {
  const Index i = t + 1 + thread_in_grid();
  const Index j = t + Index{blockIdx.y} * blockDim.y + threadIdx.y;
  if (i >= n || j >= n) return;
  a[i * n + j] -= multipliers[i * n + t] * a[t * n + j];
  if (j == t) b[i] -= multipliers[i * n + t] * b[t];
}

}  // namespace

template <class T>
void eliminate_as_rodinia(Index n, T* a, T* multipliers, T* b) {
  const auto edge = static_cast<unsigned>(ceil_div(n, kFan2Edge));
  for (Index t = 0; t + 1 < n; ++t) {
    launch(fan1<T>, Grid::of_threads(n, kFan1Threads), n, t, a, multipliers);
    check(cudaDeviceSynchronize());
    launch(fan2<T>, {{edge, edge}, {kFan2Edge, kFan2Edge}}, n, t, a, multipliers, b);
    check(cudaDeviceSynchronize());
  }
}

template void eliminate_as_rodinia(Index, float*, float*, float*);
template void eliminate_as_rodinia(Index, double*, double*, double*);

}  // namespace hotloop::cuda
