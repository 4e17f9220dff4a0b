// LU factorizations of many small matrices, with partial pivoting.
#include "cuda/kernels/launches.hpp"
#include "cuda/kernels/squad.hpp"

namespace hotloop::cuda {
namespace {

// Chosen by timing on an H200.
using Squads =
    Choice<Squad<4, 4>, Squad<8, 4>, Squad<12, 4>, Squad<16, 8>, Squad<24, 8>, Squad<32, 16>>;

__device__ unsigned leading_bits(float x) { return __float_as_uint(x); }
__device__ unsigned leading_bits(double x) { return __double2hiint(x); }

// A row's claim to be the pivot's, as one number that a single shuffle can pass: a bit that is
// always set, the entry's 21 leading bits, how early the row now stands, and where it is held.
struct Claim {
  unsigned bits;

  template <class T>
  __device__ static Claim of(T entry, int position, int row) {
    return {((leading_bits(entry) | 1U << 31) & ~1023U) | (31 - position) << 5 | row};
  }
  [[nodiscard]] __device__ int position() const { return 31 - static_cast<int>(bits >> 5 & 31); }
  [[nodiscard]] __device__ unsigned row() const { return bits & 31; }
};

// Rows stay in their registers, and only their positions are swapped.
template <class T, class Squad>
class Rows {
 public:
  __device__ Rows(int n, int rows, const T* a) {
#pragma unroll
    for (int slot = 0; slot < kRows; ++slot) {
      positions_[slot] = Squad::row(slot) < rows ? Squad::row(slot) : -1;
#pragma unroll
      for (int j = 0; j < Squad::kOrder; ++j) {
        x_[slot][j] = positions_[slot] >= 0 && j < n ? a[Squad::row(slot) + j * n] : 0;
      }
    }
  }

  // A claim cannot tell close entries apart, so those that beat the winner go round again.
  __device__ T find_pivot(int t, Claim& winner) const {
    T sizes[kRows];
#pragma unroll
    for (int slot = 0; slot < kRows; ++slot) {
      sizes[slot] = choose(positions_[slot] >= t, fabs(x_[slot][t]), T{-1});
    }
    T beaten = -1;
    winner = {0};
    while (true) {
      unsigned best = 0;
#pragma unroll
      for (int slot = 0; slot < kRows; ++slot) {
        if (sizes[slot] <= beaten) continue;
        best = max(best, Claim::of(sizes[slot], positions_[slot], Squad::row(slot)).bits);
      }
      best = Squad::largest(best);
      if (best != 0) winner = {best};
      const T pivot = entry(winner, t);
      beaten = fabs(pivot);
      bool is_beaten = false;
#pragma unroll
      for (int slot = 0; slot < kRows; ++slot) is_beaten |= sizes[slot] > beaten;
      if (!__any_sync(kWholeWarp, is_beaten)) return pivot;
    }
  }

  __device__ void eliminate(int t, Claim winner, T pivot) {
    const auto divisor = Divisor<T>::of(pivot == 0 ? 1 : pivot);
    T multipliers[kRows];
#pragma unroll
    for (int slot = 0; slot < kRows; ++slot) {
      int& position = positions_[slot];
      position = position == winner.position() ? t : position == t ? winner.position() : position;
      multipliers[slot] = position > t ? divisor.divide(x_[slot][t]) : 0;
      if (position > t) x_[slot][t] = multipliers[slot];
    }
#pragma unroll
    for (int j = t + 1; j < Squad::kOrder; ++j) {
      const T above = entry(winner, j);
#pragma unroll
      for (int slot = 0; slot < kRows; ++slot) {
        x_[slot][j] = fma(-multipliers[slot], above, x_[slot][j]);
      }
    }
  }

  __device__ void store(int n, T* a) const {
#pragma unroll
    for (int j = 0; j < Squad::kOrder; ++j) {
#pragma unroll
      for (int slot = 0; slot < kRows; ++slot) {
        if (positions_[slot] >= 0 && j < n) a[positions_[slot] + j * n] = x_[slot][j];
      }
    }
  }

 private:
  static constexpr int kRows = Squad::kRows;

  [[nodiscard]] __device__ T entry(Claim of, int j) const {
    T held = x_[0][j];
#pragma unroll
    for (int slot = 1; slot < kRows; ++slot) {
      held = choose(static_cast<int>(of.row() / Squad::kLanes) == slot, x_[slot][j], held);
    }
    return Squad::from_lane(held, static_cast<int>(of.row()));
  }

  T x_[kRows][Squad::kOrder];
  int positions_[kRows];  // -1 where there is no row
};

template <class T, class Squad>
__global__ void __launch_bounds__(kSquadThreads)
    lu_in_registers(int n, Index count, T* all, int* all_pivots, int* statuses) {
  T* a = all + Squad::matrix() * n * n;
  // Squads beyond the last matrix have no rows, but still take part in the warp's shuffles.
  const int order = Squad::matrix() < count ? n : 0;
  Rows<T, Squad> rows(n, order, a);
  int pivots[Squad::kRows] = {};
  int status = 0;
#pragma unroll
  for (int t = 0; t < Squad::kOrder; ++t) {
    if (t >= n) break;
    Claim winner;
    const T pivot = rows.find_pivot(t, winner);
    if (status == 0 && pivot == 0) status = t + 1;
    if (Squad::lane() == t % Squad::kLanes) pivots[t / Squad::kLanes] = winner.position() + 1;
    rows.eliminate(t, winner, pivot);
  }
  rows.store(n, a);
#pragma unroll
  for (int slot = 0; slot < Squad::kRows; ++slot) {
    if (Squad::row(slot) < order) all_pivots[Squad::matrix() * n + Squad::row(slot)] = pivots[slot];
  }
  if (order > 0 && Squad::lane() == 0) statuses[Squad::matrix()] = status;
}

// The textbook's loops, by a warp, for what is too large for registers.
template <class T>
__global__ void lu_in_memory(Index n, T* all, int* all_pivots, int* statuses) {
  T* a = all + blockIdx.x * n * n;
  int status = 0;
  for (int t = 0; t < n; ++t) {
    T* column = a + t * n;
    int largest = t;
    for (int i = t + 1; i < n; ++i) {
      if (fabs(column[i]) > fabs(column[largest])) largest = i;
    }
    const T pivot = column[largest];
    if (status == 0 && pivot == 0) status = t + 1;
    if (threadIdx.x == 0) all_pivots[blockIdx.x * n + t] = largest + 1;
    __syncwarp();
    for (Index j = threadIdx.x; j < n; j += kWarp) {
      const T moved = a[t + j * n];
      a[t + j * n] = a[largest + j * n];
      a[largest + j * n] = moved;
    }
    __syncwarp();
    for (Index i = t + 1 + threadIdx.x; i < n && pivot != 0; i += kWarp) {
      const T multiplier = column[i] /= pivot;
      for (Index j = t + 1; j < n; ++j) a[i + j * n] = fma(-multiplier, a[t + j * n], a[i + j * n]);
    }
    __syncwarp();
  }
  if (threadIdx.x == 0) statuses[blockIdx.x] = status;
}

}  // namespace

template <class T>
void factor_by_lu(Index n, Index count, T* a, int* pivots, int* statuses) {
  const auto in_registers = [&]<class Chosen>(Chosen) {
    launch(lu_in_registers<T, Chosen>, Chosen::grid(count), static_cast<int>(n), count, a, pivots,
           statuses);
  };
  if (Squads::use_first_for(n, in_registers)) return;
  launch(lu_in_memory<T>, Grid::of_threads(count * kWarp, kWarp), n, a, pivots, statuses);
}

template void factor_by_lu(Index, Index, float*, int*, int*);
template void factor_by_lu(Index, Index, double*, int*, int*);

}  // namespace hotloop::cuda
