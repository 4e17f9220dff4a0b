// Fetching the block that comes next into L2, behind the FMAs of the one at hand.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// A place in a block, which moves down one stored column after another. Nothing is read, so the
// block may reach beyond its matrix.
template <class T>
class Sweep {
 public:
  HOTLOOP_INLINE explicit Sweep(Matrix<T> block)
      : block_(block), next_(block.data), columns_left_(block.cols) {}

  template <int Lines>
  HOTLOOP_INLINE void fetch() {
    constexpr Index kLine = kCacheLine / kBytes<T>;
    if (columns_left_ <= 0) return;
    HOTLOOP_UNROLL
    for (int i = 0; i < Lines; ++i) __builtin_prefetch(next_ + i * kLine, 0, 2);
    next_ += Lines * kLine;
    // A column that is not aligned ends in a further line.
    if (next_ - block_.data < block_.rows + kLine) return;
    next_ = block_.data += block_.ld;
    --columns_left_;
  }

 private:
  Matrix<T> block_;  // from the current column on
  const T* next_;
  Index columns_left_;
};

// A product's `fetch`, which moves a sweep on by some lines each round.
template <class T, int Lines>
struct FetchAlong {
  Sweep<T>* sweep;

  HOTLOOP_INLINE void operator()(Index /*k*/) const { sweep->template fetch<Lines>(); }
};

}  // namespace hotloop::kernels
