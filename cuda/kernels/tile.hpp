// A block's 128 x 128 tile of a matrix, in registers, and the product of two slabs that updates it.
#pragma once

#include "cuda/kernels/basics.hpp"

namespace hotloop::cuda {

inline constexpr int kTile = 128;
inline constexpr int kSlab = 16;
inline constexpr int kTileThreads = 256;

// Some columns of L beside a tile, or the transpose of some rows of U above it. The padding puts
// the four lines that a warp reads at once on different banks.
template <class T>
using Slab = T[kSlab][kTile + 4];

// A warp has 64 x 32 entries, and a thread 8 x 8 of those, as the tensor cores deal them out. They
// are kept negated, since the tensor cores only add.
template <class T>
class Tile {
 public:
  template <class Entry>
  __device__ explicit Tile(const Entry& entry) {
#pragma unroll
    for (int c = 0; c < kOwn; ++c) {
#pragma unroll
      for (int r = 0; r < kOwn; ++r) negated_[r][c] = -entry(row(r), column(c));
    }
  }

  __device__ void copy_columns(int first, Slab<T>& to) const {
#pragma unroll
    for (int c = 0; c < kOwn; ++c) {
      if (column(c) / kSlab != first / kSlab) continue;
#pragma unroll
      for (int r = 0; r < kOwn; ++r) to[column(c) % kSlab][row(r)] = -negated_[r][c];
    }
  }

  __device__ void copy_rows(int first, Slab<T>& to) const {
#pragma unroll
    for (int r = 0; r < kOwn; ++r) {
      if (row(r) / kSlab != first / kSlab) continue;
#pragma unroll
      for (int c = 0; c < kOwn; ++c) to[row(r) % kSlab][column(c)] = -negated_[r][c];
    }
  }

  // Whether this warp has any of the rows [top, bottom) in the columns [left, right).
  [[nodiscard]] __device__ bool meets(int top, int bottom, int left, int right) const {
    return warp_top_ + 64 > top && warp_top_ < bottom && warp_left_ + 32 > left &&
           warp_left_ < right;
  }

  __device__ void subtract_product(const Slab<float>& l, const Slab<float>& u) {
#pragma unroll
    for (int k = 0; k < kSlab; ++k) {
      const Pack<T> left[]{Pack<T>::at(&l[k][row(0)]), Pack<T>::at(&l[k][row(4)])};
      const Pack<T> above[]{Pack<T>::at(&u[k][column(0)]), Pack<T>::at(&u[k][column(4)])};
#pragma unroll
      for (int r = 0; r < kOwn; ++r) {
#pragma unroll
        for (int c = 0; c < kOwn; ++c) {
          negated_[r][c] =
              fma(left[r / 4].values[r % 4], above[c / 4].values[c % 4], negated_[r][c]);
        }
      }
    }
  }

  // Rows and columns are interleaved, so that one load serves two of the instruction's operands.
  __device__ void subtract_product(const Slab<double>& l, const Slab<double>& u) {
#pragma unroll
    for (int first = 0; first < kSlab; first += 4) {
      const int k = first + lane_ % 4;
      const T* line = &u[k][warp_left_ + lane_ / 4 * 2];
      const Pack<T> above[]{Pack<T>::at(line), Pack<T>::at(line + 16)};
#pragma unroll
      for (int r = 0; r < kOwn; r += 2) {
        const Pack<T> left = Pack<T>::at(&l[k][row(r)]);
#pragma unroll
        for (int product = 0; product < 4; ++product) {
          const int c = product / 2 * 4 + product % 2;
          multiply_add(negated_[r][c], negated_[r][c + 2], negated_[r + 1][c],
                       negated_[r + 1][c + 2], left.values[0], left.values[1],
                       above[product / 2].values[product % 2]);
        }
      }
    }
  }

 private:
  static constexpr int kOwn = 8;
  static constexpr int kPack = Pack<T>::kSize;

  [[nodiscard]] __device__ int row(int r) const {
    return warp_top_ + (r / kPack * 8 + lane_ / 4) * kPack + r % kPack;
  }
  [[nodiscard]] __device__ int column(int c) const {
    return warp_left_ + c / 4 * 16 + lane_ % 4 * 4 + c % 4;
  }

  int lane_ = static_cast<int>(threadIdx.x % kWarp);
  // Warps w and w + 4 share a scheduler. They lie far apart, so that one is idle once half of the
  // rows, or half of the columns, are finished.
  int warp_top_ = static_cast<int>(threadIdx.x / 128 * 64);
  int warp_left_ = static_cast<int>((threadIdx.x / kWarp + threadIdx.x / 128 * 2) % 4 * 32);
  T negated_[kOwn][kOwn];
};

}  // namespace hotloop::cuda
