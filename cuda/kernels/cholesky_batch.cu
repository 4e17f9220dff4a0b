// Cholesky factorizations of many small matrices. Both kernels see L, and an upper triangle as its
// transpose.
#include "cuda/kernels/launches.hpp"
#include "cuda/kernels/squad.hpp"

namespace hotloop::cuda {
namespace {

// Chosen by timing on an H200.
using Squads = Choice<Squad<4, 4>, Squad<8, 8>, Squad<16, 8>, Squad<24, 8>, Squad<32, 16>>;

template <class T, class Squad>
__global__ void __launch_bounds__(kSquadThreads)
    cholesky_in_registers(int n, int row_step, int column_step, Index count, T* all,
                          int* statuses) {
  constexpr int kLanes = Squad::kLanes;
  T* a = all + Squad::matrix() * n * n;
  // Squads beyond the last matrix have no rows, but still take part in the warp's shuffles.
  const int rows = Squad::matrix() < count ? n : 0;
  T x[Squad::kRows][Squad::kOrder];
  T pivots[Squad::kRows] = {};
#pragma unroll
  for (int j = 0; j < Squad::kOrder; ++j) {
#pragma unroll
    for (int slot = j / kLanes; slot < Squad::kRows; ++slot) {
      const int i = Squad::row(slot);
      x[slot][j] = i >= j && i < rows ? a[i * row_step + j * column_step] : 0;
    }
  }
  int status = 0;
  row_step = unrecognized(row_step);
  column_step = unrecognized(column_step);
#pragma unroll
  for (int t = 0; t < Squad::kOrder; ++t) {
    if (t >= n) break;
    const T pivot = Squad::from_lane(x[t / kLanes][t], t % kLanes);
    if (status == 0 && !(pivot > 0)) status = t + 1;
    if (Squad::lane() == t % kLanes) pivots[t / kLanes] = pivot;
    const T scale = rsqrt(pivot);
#pragma unroll
    for (int slot = t / kLanes; slot < Squad::kRows; ++slot) {
      x[slot][t] *= scale;
      const int i = Squad::row(slot);
      if (i > t && i < rows) a[i * row_step + t * column_step] = x[slot][t];
    }
#pragma unroll
    for (int j = t + 1; j < Squad::kOrder; ++j) {
      const T mirrored = Squad::from_lane(x[j / kLanes][t], j % kLanes);
#pragma unroll
      for (int slot = j / kLanes; slot < Squad::kRows; ++slot) {
        x[slot][j] = fma(-x[slot][t], mirrored, x[slot][j]);
      }
    }
  }
#pragma unroll
  for (int slot = 0; slot < Squad::kRows; ++slot) {
    if (Squad::row(slot) < rows) a[Squad::row(slot) * (n + 1)] = sqrt(pivots[slot]);
  }
  if (rows > 0 && Squad::lane() == 0) statuses[Squad::matrix()] = status;
}

// The textbook's loops, by a warp, for what is too large for registers.
template <class T>
__global__ void cholesky_in_memory(Index n, Index row_step, Index column_step, T* all,
                                   int* statuses) {
  T* a = all + blockIdx.x * n * n;
  const auto l = [&](Index i, Index j) -> T& { return a[i * row_step + j * column_step]; };
  int status = 0;
  for (int j = 0; j < n && status == 0; ++j) {
    for (Index i = j + threadIdx.x; i < n; i += kWarp) {
      T rest = l(i, j);
      for (Index k = 0; k < j; ++k) rest = fma(-l(i, k), l(j, k), rest);
      l(i, j) = rest;
    }
    __syncwarp();
    const T pivot = l(j, j);
    if (!(pivot > 0)) status = j + 1;
    __syncwarp();
    const T root = sqrt(pivot);
    for (Index i = j + threadIdx.x; i < n; i += kWarp) l(i, j) = i == j ? root : l(i, j) / root;
    __syncwarp();
  }
  if (threadIdx.x == 0) statuses[blockIdx.x] = status;
}

}  // namespace

template <class T>
void factor_by_cholesky(bool is_upper, Index n, Index count, T* a, int* statuses) {
  const int order = static_cast<int>(n);
  const int row_step = is_upper ? order : 1;
  const int column_step = is_upper ? 1 : order;
  const auto in_registers = [&]<class Chosen>(Chosen) {
    launch(cholesky_in_registers<T, Chosen>, Chosen::grid(count), order, row_step, column_step,
           count, a, statuses);
  };
  if (Squads::use_first_for(n, in_registers)) return;
  launch(cholesky_in_memory<T>, Grid::of_threads(count * kWarp, kWarp), n, row_step, column_step, a,
         statuses);
}

template void factor_by_cholesky(bool, Index, Index, float*, int*);
template void factor_by_cholesky(bool, Index, Index, double*, int*);

}  // namespace hotloop::cuda
