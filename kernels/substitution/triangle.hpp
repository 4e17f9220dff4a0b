// X^T = B^T L^-T for a triangle on the diagonal, with a right-hand side in each lane. L's entries
// are only broadcast, so they can be read where the caller has them.
#pragma once

#include "dense/solve.hpp"
#include "substitution/steps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// A product's right operand, wherever its rows lie.
template <class T>
struct StridedRows {
  const T* rows[kTileColumns];
  Index across;

  [[nodiscard]] HOTLOOP_INLINE const T* at(Index c, Index k) const { return rows[c] + k * across; }
};

template <class T>
struct TriangleBuffers {
  DiagonalBlock<T>* blocks;
  T* slivers;  // null, or room for the rows of each tile column, up to its diagonal block

  HOTLOOP_INLINE static TriangleBuffers take(Arena& arena, Index steps, bool has_slivers) {
    return {arena.take<DiagonalBlock<T>>(ceil_div(steps, kTileColumns)),
            has_slivers ? arena.take<T>(steps * steps / 2) : nullptr};
  }
};

template <class T, Direction D>
class StepTriangle {
 public:
  using Sides = StepWindow<T, D, true>;

  HOTLOOP_INLINE StepTriangle(const Factor<T>& factor, Range steps, TriangleBuffers<T> buffers)
      : first_row_(row_of_step<D>(steps.begin, factor.a.rows)),
        corner_(factor.a.at(first_row_, first_row_)),
        down_(kStepSign<D> * (is_transposed(D, factor.triangle) ? factor.a.ld : 1)),
        across_(kStepSign<D> * (is_transposed(D, factor.triangle) ? 1 : factor.a.ld)),
        size_(steps.size()),
        diagonal_(factor.diagonal),
        buffers_(buffers) {}

  // Comes before any solve.
  [[gnu::noinline]] void fill_buffers() const {
    Index j = 0;
    for (; j + kTileColumns <= size_; j += kTileColumns) copy_block(j, kTileColumns);
    if (j < size_) copy_block(j, size_ - j);
    if (buffers_.slivers != nullptr) copy_slivers();
  }

  // Solves these columns of B, which begin on a grain, in bands that stay in cache. Leaves them in
  // x too: each band in its own rows, or else all in the first.
  void solve(const Matrix<T>& b, Range sides, Index band, Packed<T> x, bool keeps_all) const {
    for (Range own{0, sides.begin}; own.end < sides.end;) {
      own = next_strip<T>(own.end, band, sides.end);
      solve_band({b.at(first_row_, own.begin), b.ld}, own.size(),
                 keeps_all ? x.from(own.begin) : x);
    }
  }

 private:
  using Column = TileColumn<T, StridedRows<T>>;

  [[nodiscard]] HOTLOOP_INLINE const T* at(Index i, Index k) const {
    return corner_ + i * down_ + k * across_;
  }
  [[nodiscard]] HOTLOOP_INLINE T* sliver(Index j) const {
    return buffers_.slivers + j * (j - kTileColumns) / 2;
  }

  HOTLOOP_INLINE void copy_block(Index j, Index size) const {
    DiagonalBlock<T>& block = buffers_.blocks[j / kTileColumns];
    HOTLOOP_UNROLL
    for (int i = 0; i < kTileColumns; ++i) {
      HOTLOOP_UNROLL
      for (int c = 0; c < i; ++c) block.entry[i][c] = i < size ? *at(j + i, j + c) : 0;
      block.entry[i][i] = i < size && diagonal_ == Diagonal::stored ? 1 / *at(j + i, j + i) : 1;
    }
  }

  // For a factor that is not transposed, whose rows take a cache line for each entry.
  void copy_slivers() const {
    const StepTriangle self = *this;  // which the stores cannot alias
    for (Index k = 0; k < self.size_; k += kTileColumns) {
      for (Index j = k + kTileColumns; j + kTileColumns <= self.size_; j += kTileColumns) {
        HOTLOOP_UNROLL
        for (int c = 0; c < kTileColumns; ++c) {
          __builtin_memcpy(self.sliver(j) + (k + c) * kTileColumns, self.at(j + kLowest, k + c),
                           kTileColumns * sizeof(T));
        }
      }
    }
  }

  // The rows beyond the last repeat it.
  [[nodiscard]] HOTLOOP_INLINE StridedRows<T> rows_of(Index j) const {
    const bool is_copied = buffers_.slivers != nullptr && j + kTileColumns <= size_;
    StridedRows<T> l{{}, is_copied ? kTileColumns : across_};
    HOTLOOP_UNROLL
    for (int c = 0; c < kTileColumns; ++c) {
      l.rows[c] = is_copied ? sliver(j) + kLowest + kStepSign<D> * c : at(min(j + c, size_ - 1), 0);
    }
    return l;
  }

  [[gnu::noinline]] void solve_band(Sides b, Index count, Packed<T> x) const {
    for (Index j = 0; j < size_; j += kTileColumns) {
      const Column column{j, rows_of(j), &buffers_.blocks[j / kTileColumns]};
      if (j + kTileColumns > size_) return solve_last_steps(shifted(b, 0, j), count, x, column);
      solve_tiles<Diagonal::stored>(shifted(b, 0, j), {0, count}, x, column);
    }
  }

  // Fewer than a tile column, by way of a copy that is padded to one.
  [[gnu::noinline]] void solve_last_steps(Sides b, Index count, Packed<T> x,
                                          const Column& column) const {
    const Index steps = size_ - column.j;
    for (Index first = 0; first < count; first += kTileRows<T>) {
      const Index size = min(kTileRows<T>, count - first);
      T copy[kTileRows<T>][kTileColumns];
      const Sides padded{&copy[0][kLowest], kTileColumns};
      HOTLOOP_NO_UNROLL
      for (Index i = 0; i < size; ++i) {
        HOTLOOP_UNROLL
        for (int c = 0; c < kTileColumns; ++c)
          *padded.at(i, c) = *b.at(first + i, min(c, steps - 1));
      }
      solve_tiles<Diagonal::stored>(padded, {0, size}, x.from(first), column);
      for (Index c = 0; c < steps; ++c) {
        HOTLOOP_NO_UNROLL
        for (Index i = 0; i < size; ++i) *b.at(first + i, c) = *padded.at(i, c);
      }
    }
  }

  // Which step of a tile column lies first in memory.
  static constexpr Index kLowest = D == Direction::forward ? 0 : kTileColumns - 1;

  Index first_row_;
  const T* corner_;
  Index down_;
  Index across_;
  Index size_;
  Diagonal diagonal_;
  TriangleBuffers<T> buffers_;
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
