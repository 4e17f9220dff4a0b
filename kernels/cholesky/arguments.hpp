#pragma once

#include "core/arguments.hpp"

namespace hotloop::kernels {

HOTLOOP_INLINE Index invalid_for_cholesky(char triangle, Index n, const void* a, Index lda) {
  return first_invalid(is_triangle(triangle), n >= 0, is_array(a, n), is_leading_dimension(lda, n));
}

HOTLOOP_INLINE Index invalid_for_cholesky_solve(char triangle, Index n, Index nrhs, const void* a,
                                                Index lda, const void* b, Index ldb) {
  return first_invalid(is_triangle(triangle), n >= 0, nrhs >= 0, is_array(a, n),
                       is_leading_dimension(lda, n), is_array(b, n, nrhs),
                       is_leading_dimension(ldb, n));
}

}  // namespace hotloop::kernels
