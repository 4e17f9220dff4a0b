#pragma once

#include "core/arguments.hpp"

namespace hotloop::kernels {

inline Index invalid_for_gaussian(Index n, Index nrhs, const void* a, Index lda, const void* b,
                                  Index ldb) {
  return first_invalid(n >= 0, nrhs >= 0, is_array(a, n), is_leading_dimension(lda, n),
                       is_array(b, n, nrhs), is_leading_dimension(ldb, n));
}

inline Index invalid_for_rodinia(Index n, const void* a, const void* multipliers, const void* b) {
  return first_invalid(n >= 0, is_array(a, n), is_array(multipliers, n), is_array(b, n));
}

}  // namespace hotloop::kernels
