#include "batch/one_by_one.hpp"
#include "isa.hpp"

namespace hotloop::kernels {

template Index cholesky_batch<HOTLOOP_ISA::ThisVariant>(Triangle, const Batch<float>&);
template Index cholesky_batch<HOTLOOP_ISA::ThisVariant>(Triangle, const Batch<double>&);
template Index lu_batch<HOTLOOP_ISA::ThisVariant>(const Batch<float>&, std::int32_t*);
template Index lu_batch<HOTLOOP_ISA::ThisVariant>(const Batch<double>&, std::int32_t*);

}  // namespace hotloop::kernels
