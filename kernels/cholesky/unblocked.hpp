// The textbook's loops. They are the reference variant, and the tuned variants fall back on them
// without a workspace.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// PolyBench's order of work: L row by row, with one term subtracted at a time.
template <class Entry>
HOTLOOP_INLINE Index cholesky_unblocked(Index n, const Entry& l) {
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < i; ++j) {
      for (Index k = 0; k < j; ++k) l(i, j) -= l(i, k) * l(j, k);
      l(i, j) /= l(j, j);
    }
    for (Index k = 0; k < i; ++k) l(i, i) -= l(i, k) * l(i, k);
    if (!(l(i, i) > 0)) return i + 1;
    l(i, i) = square_root(l(i, i));
  }
  return 0;
}

}  // namespace hotloop::kernels
