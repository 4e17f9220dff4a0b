#pragma once

#include "drivers/peers/shared_library.hpp"
#include "validate/contender.hpp"

namespace hotloop {

// Those of the kernels that a LAPACK and its BLAS have, behind our own calling convention.
template <Real T>
Routines<T> lapack_routines(const SharedLibrary& library);

}  // namespace hotloop
